package io.brprep.internal.kubernetes.objects;

/**
 * A Job, reduced to how it takes the eviction of its pods.
 *
 * @param retriesLeft how many more of its pods may fail
 * @param countsByIndex whether each index has that many retries to itself
 */
public record Job(long retriesLeft, boolean countsByIndex, OnEviction onEviction) {
  /** The worst that the Job's pod failure policy can make of an evicted pod. */
  public enum OnEviction {
    IGNORES,
    COUNTS,
    FAILS
  }

  /** Whether the Job can fail if this many of its pods are evicted at once. */
  public boolean canFailByEvicting(int pods) {
    return switch (onEviction) {
      case IGNORES -> false;
      case COUNTS -> (countsByIndex ? 1 : pods) > retriesLeft;
      case FAILS -> true;
    };
  }
}
