package io.brprep.internal.assess.check;

import io.brprep.internal.bloodraven.group.Backup;
import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.core.Located;
import io.brprep.internal.kubernetes.objects.StorageClass;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;

/** The storage classes of the claims that the operator creates. */
final class StorageChecks {
  private StorageChecks() {}

  static void missingClass(Subject subject, Findings findings) {
    findings.given(
        subject.cluster().storageClasses(),
        classes -> {
          for (Site site : subject.group().sites()) {
            site.storageClass()
                .ifPresent(name -> requireClass(classes, name, "site " + site.name(), findings));
          }
          for (Backup.Profile profile : subject.group().backup().profiles()) {
            profile
                .verification()
                .flatMap(enabled -> profile.verificationClass())
                .ifPresent(
                    name ->
                        requireClass(
                            classes,
                            name,
                            "the verification of backup profile " + profile.name(),
                            findings));
            if (profile.storage().orElse(null) instanceof Backup.Pvc pvc && pvc.claim().isEmpty()) {
              String user = "backup profile " + profile.name();
              pvc.storageClass().ifPresent(name -> requireClass(classes, name, user, findings));
              if (pvc.storageClass().isEmpty()
                  && classes.stream().noneMatch(StorageClass::isDefault)) {
                findings.add(
                    pvc.path(),
                    user + " names no StorageClass, and the cluster has no default one");
              }
            }
          }
        });
  }

  private static void requireClass(
      List<StorageClass> classes, Located<String> name, String user, Findings findings) {
    if (find(classes, name).isEmpty()) {
      findings.add(name.path(), "StorageClass " + name.value() + " of " + user + " does not exist");
    }
  }

  static void unsuitedClass(Subject subject, Findings findings) {
    Set<String> seen = new HashSet<>();
    findings.given(
        subject.cluster().storageClasses(),
        classes ->
            subject.group().sites().stream()
                .flatMap(site -> site.storageClass().stream())
                .filter(name -> seen.add(name.value()))
                .forEach(
                    name ->
                        find(classes, name)
                            .map(StorageChecks::lacks)
                            .filter(lacks -> !lacks.isEmpty())
                            .ifPresent(
                                lacks ->
                                    findings.add(
                                        name.path(),
                                        "StorageClass " + name.value() + " lacks " + lacks))));
  }

  private static String lacks(StorageClass storage) {
    var lacks = new StringJoiner(", ");
    if (!storage.retains()) {
      lacks.add("reclaimPolicy Retain");
    }
    if (!storage.waitsForPod()) {
      lacks.add("volumeBindingMode WaitForFirstConsumer");
    }
    if (!storage.expands()) {
      lacks.add("allowVolumeExpansion");
    }
    return lacks.toString();
  }

  static Optional<StorageClass> find(List<StorageClass> classes, Located<String> name) {
    return classes.stream().filter(each -> each.name().equals(name.value())).findFirst();
  }
}
