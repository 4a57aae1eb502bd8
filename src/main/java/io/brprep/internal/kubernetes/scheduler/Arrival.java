package io.brprep.internal.kubernetes.scheduler;

import io.brprep.internal.kubernetes.objects.Pod;

/**
 * A pod that the scheduler is to place.
 *
 * @param pod its node, if it has one, is where it ran before and where its volumes are attached
 */
public record Arrival(Pod pod, Need need) {
  /** What is asked about the pod. Whatever that is, it may be in the way of the others. */
  public enum Need {
    MUST_BE_PLACED,
    /** It has been placed before the others arrive, on a node that is not known. */
    PLACED_EARLIER,
    /** It takes a node if it can, and nothing is lost if it cannot. */
    COMPETES
  }
}
