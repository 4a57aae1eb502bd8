package io.brprep.internal.kubernetes.objects;

import java.util.Map;
import java.util.Optional;

/**
 * A pod that has neither finished nor begun to terminate, reduced to what eviction and placement
 * need.
 *
 * @param node empty while it waits for one
 */
public record Pod(
    ObjectId id,
    Optional<String> node,
    Map<String, String> labels,
    Owner owner,
    Containers containers,
    Scheduling scheduling) {

  /** The controller that would replace the pod. */
  public record Owner(Kind kind, String name) {
    public static final Owner NONE = new Owner(Kind.NONE, "");

    /** The kinds of controller that differ in what follows an eviction. */
    public enum Kind {
      NONE,
      JOB,
      DAEMON_SET,
      /** The kubelet, for a static pod. */
      NODE,
      OTHER
    }
  }

  public Load requests() {
    return containers.requests();
  }

  /** Whether it belongs to its node, as a DaemonSet's pod does, and so moves nowhere. */
  public boolean belongsToNode() {
    return owner.kind == Owner.Kind.DAEMON_SET || owner.kind == Owner.Kind.NODE;
  }
}
