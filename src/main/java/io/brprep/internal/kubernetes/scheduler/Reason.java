package io.brprep.internal.kubernetes.scheduler;

/**
 * Why a node does not, or may not, take a pod.
 *
 * @param subject what the kind is about, as each kind says; otherwise empty
 */
public record Reason(Kind kind, String subject) {
  /** The constraints, and the ways in which they can be in doubt. */
  public enum Kind {
    /** The pod's node selector or node affinity. */
    NOT_SELECTED,
    CORDONED,
    NOT_READY,
    /** The taint's key. */
    TAINT,
    /** The resource's name. */
    RESOURCE,
    /** The resource, if it is one that the pod gets only by evicting pods of lower priority. */
    PREEMPTION,
    /** The port's number. */
    HOST_PORT,
    /** The topology key. */
    AFFINITY,
    /** The topology key. */
    ANTI_AFFINITY,
    /** The topology key. */
    SPREAD,
    /** The claim whose volume cannot be attached there. */
    VOLUME,
    /** The claim. */
    VOLUME_MISSING,
    /** The claim. */
    VOLUME_UNBOUND,
    /** The CSI driver. */
    ATTACH_LIMIT,
    /** The field of the pod. */
    UNMODELLED,
    /** Which of several sites becomes writable. */
    TAKEOVER,
    /** What could not be read, and why. */
    UNREAD;

    /** Whether the answer can turn on where other pods go. */
    boolean isContested() {
      return switch (this) {
        case RESOURCE, HOST_PORT, AFFINITY, ANTI_AFFINITY, SPREAD, ATTACH_LIMIT -> true;
        default -> false;
      };
    }
  }
}
