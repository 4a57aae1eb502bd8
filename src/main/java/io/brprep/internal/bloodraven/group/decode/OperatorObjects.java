package io.brprep.internal.bloodraven.group.decode;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.bloodraven.group.DnsEndpoint;
import io.brprep.internal.bloodraven.group.Image;
import io.brprep.internal.bloodraven.group.OperatorLease;
import io.brprep.internal.bloodraven.group.OperatorPod;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;

/** Reduces the operator's own Lease and pods, and the objects that show what it has done. */
public final class OperatorObjects {
  /** The spellings that Go reads as false. */
  private static final Set<String> OFF = Set.of("false", "False", "FALSE", "f", "F", "0");

  private OperatorObjects() {}

  /** Empty for any other Lease. */
  public static Optional<OperatorLease> lease(JsonNode object) {
    Cursor root = Cursor.at(object);
    if (!root.get("metadata.name").is(OperatorLease.NAME)) {
      return Optional.empty();
    }
    // The identity is the pod's name, an underscore and a random id.
    String holder = root.get("spec.holderIdentity").textOrEmpty().replaceFirst("_.*", "");
    return Optional.of(
        new OperatorLease(
            root.get("metadata.namespace").textOrEmpty(),
            holder,
            Surroundings.lease(object).expires()));
  }

  /** Empty for a pod that has no container {@code operator}, such as a Job's of the same chart. */
  public static Optional<OperatorPod> pod(JsonNode object) {
    Cursor root = Cursor.at(object);
    return root.get("spec.containers")
        .named("operator")
        .map(
            container ->
                new OperatorPod(
                    ObjectId.of(object),
                    PodTroubles.of(root).isEmpty(),
                    container.field("image").text().map(Image::new),
                    variable(container, "BLOODRAVEN_SIDECAR_IMAGE").map(Image::new),
                    variable(container, "BLOODRAVEN_ROLLOUT_PACING")
                        .filter(OFF::contains)
                        .isEmpty(),
                    PodTroubles.of(root)));
  }

  public static DnsEndpoint dnsEndpoint(JsonNode object) {
    return new DnsEndpoint(
        ObjectId.of(object),
        Cursor.at(object).get("spec.endpoints").items().stream()
            .map(
                entry ->
                    new DnsEndpoint.Entry(
                        entry.field("dnsName").textOrEmpty(),
                        entry.field("targets").texts(),
                        entry.field("recordTTL").integer().orElse(0L)))
            .toList());
  }

  /** When cert-manager will next renew a Certificate, if it says. */
  public static Optional<Instant> renewalTime(JsonNode certificate) {
    return Cursor.at(certificate).get("status.renewalTime").time();
  }

  private static Optional<String> variable(Cursor container, String name) {
    return container.field("env").named(name).flatMap(entry -> entry.field("value").text());
  }
}
