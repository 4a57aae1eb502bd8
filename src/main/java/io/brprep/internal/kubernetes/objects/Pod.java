package io.brprep.internal.kubernetes.objects;

import java.util.Map;
import java.util.Optional;

/**
 * A pod that takes up room on a node or waits for one, reduced to what eviction and placement need.
 *
 * @param node empty while it waits for one
 */
public record Pod(
    ObjectId id,
    Optional<String> node,
    Map<String, String> labels,
    Owner owner,
    Containers containers,
    Scheduling scheduling,
    State state,
    Departure departure) {
  private static final String TEMPLATE_HASH = "pod-template-hash";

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

  /** How far the pod has come. */
  public enum State {
    PENDING,
    UNREADY,
    READY,
    /** It has been deleted, and only keeps its room until it has stopped. */
    TERMINATING
  }

  /**
   * What happens when the pod is deleted.
   *
   * @param isSlow whether it may take more than five minutes to stop
   */
  public record Departure(boolean isSlow, boolean losesEmptyDir) {
    public static final Departure CLEAN = new Departure(false, false);
  }

  /** A pod that has yet to be created. */
  public Pod(
      ObjectId id,
      Optional<String> node,
      Map<String, String> labels,
      Owner owner,
      Containers containers,
      Scheduling scheduling) {
    this(id, node, labels, owner, containers, scheduling, State.PENDING, Departure.CLEAN);
  }

  public Load requests() {
    return containers.requests();
  }

  public boolean isTerminating() {
    return state == State.TERMINATING;
  }

  /** Whether it belongs to its node, as a DaemonSet's pod does, and so moves nowhere. */
  public boolean belongsToNode() {
    return owner.kind == Owner.Kind.DAEMON_SET || owner.kind == Owner.Kind.NODE;
  }

  /** The name by which people know it: its Deployment's, its other controller's, or its own. */
  public ObjectId workload() {
    if (owner.kind == Owner.Kind.NONE || owner.kind == Owner.Kind.NODE || owner.name.isEmpty()) {
      return id;
    }
    String hash = "-" + labels.getOrDefault(TEMPLATE_HASH, "");
    int end = owner.name.length() - (owner.name.endsWith(hash) ? hash.length() : 0);
    return new ObjectId(id.namespace(), owner.name.substring(0, end));
  }

  public Pod withScheduling(Scheduling rules) {
    return new Pod(id, node, labels, owner, containers, rules, state, departure);
  }

  public Pod boundTo(Node target) {
    return new Pod(
        id, Optional.of(target.name()), labels, owner, containers, scheduling, state, departure);
  }

  /** What stays on the node while the pod stops: its requests and ports, and none of its rules. */
  public Pod asRemnant() {
    return new Pod(
        id, node, Map.of(), owner, containers, Scheduling.ANYWHERE, State.TERMINATING, departure);
  }
}
