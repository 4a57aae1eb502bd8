package io.brprep.internal.bloodraven.group;

/**
 * Why a pod is not Ready, by its own status.
 *
 * @param container the one that is at fault, or empty
 * @param detail Kubernetes' reason and message, or empty
 * @param restarts how often that container has been restarted
 */
public record PodTrouble(Kind kind, String container, String detail, long restarts) {

  /** The kinds of trouble, from the most telling to the least. */
  public enum Kind {
    TERMINATING,
    UNSCHEDULABLE,
    OUT_OF_MEMORY,
    CRASHING,
    /** A container cannot be started, for want of its image or of a Secret, say. */
    WAITING,
    PENDING,
    NOT_READY
  }

  /** What completes a sentence that begins with the pod. */
  public String describe() {
    String predicate =
        switch (kind) {
          case TERMINATING -> "is terminating";
          case UNSCHEDULABLE -> "is Pending, as no node takes it";
          case OUT_OF_MEMORY -> "had its container " + container + " killed for memory";
          case CRASHING -> "has a crashing container, " + container;
          case WAITING -> "cannot start its container " + container;
          case PENDING -> "is Pending";
          case NOT_READY ->
              container.isEmpty()
                  ? "is not Ready"
                  : "has a container that is not Ready, " + container;
        };
    String count = restarts == 0 ? "" : restarts + " restart(s)";
    String evidence = detail.isEmpty() || count.isEmpty() ? detail + count : detail + ", " + count;
    return evidence.isEmpty() ? predicate : predicate + " (" + evidence + ")";
  }
}
