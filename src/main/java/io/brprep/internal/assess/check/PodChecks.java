package io.brprep.internal.assess.check;

import io.brprep.internal.bloodraven.change.HashedQuantity;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.bloodraven.release.Release;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Located;
import io.brprep.internal.kubernetes.values.Quantity;
import java.util.stream.Stream;

/** What goes into the pods. */
final class PodChecks {

  private PodChecks() {}

  static void qos(Group group, Findings findings) {
    for (Site site : group.sites()) {
      site.resources()
          .filter(
              compute ->
                  Stream.of("cpu", "memory")
                      .anyMatch(name -> !compute.request(name).equals(compute.limit(name))))
          .ifPresent(
              compute ->
                  findings.add(
                      compute.path(),
                      "site "
                          + site.name()
                          + " sets resources.requests != resources.limits; without Guaranteed QoS"
                          + " the kubelet may evict this MySQL first"));
    }
  }

  /** A large amount is meant: kubectl itself prints 1.2Gi as 1288490188800m. */
  static void millibytes(Group group, Findings findings) {
    Quantity mebibyte = Quantity.of(1 << 20);
    for (Located<String> size : group.pods().byteSizes()) {
      Quantity.parse(size.value())
          .filter(
              bytes ->
                  size.value().endsWith("m")
                      && bytes.isAbove(Quantity.ZERO)
                      && mebibyte.isAbove(bytes))
          .ifPresent(
              bytes ->
                  findings.about(
                      size.path(),
                      "%s is %s bytes; did you mean %sMi?"
                          .formatted(
                              size.value(),
                              bytes.amount().toPlainString(),
                              size.value().replace("m", ""))));
    }
  }

  static void alwaysDrifts(Group group, Findings findings) {
    for (Located<String> size : group.pods().byteSizes()) {
      if (HashedQuantity.neverHashesAlike(size.value()) && HashedQuantity.isHashed(size.path())) {
        findings.about(
            size.path(),
            size.value()
                + " is a binary fraction; by a deduction from the operator's code, the pod then"
                + " drifts for as long as it is stored");
      }
    }
  }

  static void missingSpec(Group group, Findings findings) {
    if (!group.hasSpec() && !group.has(Release.Trait.STRICT_ADMISSION)) {
      findings.add(FieldPath.of("spec"), "the group has no spec, so nothing will run");
    }
  }
}
