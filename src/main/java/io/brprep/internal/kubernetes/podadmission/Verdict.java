package io.brprep.internal.kubernetes.podadmission;

import io.brprep.internal.core.Gap;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a namespace makes of a new pod. The pod is known to be admitted only if both lists are
 * empty.
 *
 * @param doubts what was not read or is not modelled, and may hide a refusal
 */
public record Verdict(List<Refusal> refusals, List<Gap> doubts) {
  public static final Verdict ADMITTED = new Verdict(List.of(), List.of());

  static Verdict of(List<Refusal> refusals) {
    return new Verdict(List.copyOf(refusals), List.of());
  }

  static Verdict inDoubt(Gap gap) {
    return new Verdict(List.of(), List.of(gap));
  }

  /** The verdict on a pod that is judged in one of several ways, when it is not known in which. */
  static Verdict ofOneOf(List<Verdict> possible, Gap whichOne) {
    if (possible.stream().allMatch(Verdict::isRefused)) {
      return possible.get(0);
    }
    if (possible.stream().anyMatch(Verdict::isRefused)) {
      return inDoubt(whichOne);
    }
    return possible.stream().reduce(ADMITTED, Verdict::and);
  }

  public boolean isRefused() {
    return !refusals.isEmpty();
  }

  Verdict and(Verdict other) {
    return new Verdict(
        Stream.concat(refusals.stream(), other.refusals.stream()).distinct().toList(),
        Stream.concat(doubts.stream(), other.doubts.stream()).distinct().toList());
  }
}
