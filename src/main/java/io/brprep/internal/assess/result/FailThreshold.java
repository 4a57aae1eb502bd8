package io.brprep.internal.assess.result;

import io.brprep.internal.bloodraven.change.ChangeClass;
import io.brprep.internal.core.Severity;
import io.brprep.internal.core.Unchecked;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Something that the user asked a run to fail on. It fails closed: a run also misses a threshold if
 * it could not tell.
 *
 * @param needsChange whether it means nothing without something to compare
 * @param found gives what is known of a group and misses the threshold
 * @param concealedBy whether a check that gave no answer may have missed such a thing
 */
public record FailThreshold(
    String word,
    boolean needsChange,
    Function<GroupResult, List<Objection>> found,
    Predicate<Unchecked> concealedBy) {
  static final FailThreshold BLOCKED =
      new FailThreshold("blocked", false, Objection::holds, Unchecked::concealsBlocker);

  public static final List<FailThreshold> ALL =
      Stream.of(
              Stream.of(Severity.DEFECT, Severity.RISK, Severity.ADVICE).map(FailThreshold::of),
              Arrays.stream(ChangeClass.values()).map(FailThreshold::of),
              Stream.of(
                  BLOCKED,
                  new FailThreshold("unchecked", false, group -> List.of(), Unchecked::isSkip)))
          .flatMap(Function.identity())
          .toList();

  private static FailThreshold of(Severity least) {
    return new FailThreshold(
        least.id(),
        false,
        group -> Objection.findings(group, least),
        entry -> entry.concealsFinding(least));
  }

  private static FailThreshold of(ChangeClass least) {
    return new FailThreshold(
        least.id(), true, group -> Objection.changeClass(group, least), entry -> false);
  }

  /** Whether a check that gave no answer misses any of the thresholds. */
  public static boolean anyMissedBy(Unchecked entry, List<FailThreshold> thresholds) {
    return !entry.waived()
        && thresholds.stream()
            .anyMatch(threshold -> entry.concealsChange() || threshold.concealedBy.test(entry));
  }
}
