package io.brprep.internal.bloodraven.progress;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The progress of one plan over time. Times are those since the watch began.
 *
 * @param began by step, when it was first seen running or done
 * @param ended by step, when it was first seen done
 * @param endingSince when the progress first showed its present ending
 * @param result how the watch of this plan ended, and when
 */
public record PlanTimeline(
    PlanProgress progress,
    Map<Integer, Duration> began,
    Map<Integer, Duration> ended,
    Optional<Duration> endingSince,
    Optional<Result> result) {
  private static final Duration PER_STEP = Duration.ofMinutes(10);

  // How long an ending must hold if a late watch could be all that causes it.
  private static final Duration CONFIRM_FINISH = Duration.ofMillis(500);
  public static final Duration CONFIRM_DEVIATION = Duration.ofSeconds(3);

  /** An ending that stands. */
  public record Result(Ending ending, Duration at) {}

  public static PlanTimeline of(PlanProgress start) {
    return new PlanTimeline(start, Map.of(), Map.of(), Optional.empty(), Optional.empty());
  }

  /** Ten minutes for each step, as the operator allows itself, and ten more. */
  public Duration defaultTimeout() {
    return PER_STEP.multipliedBy(progress.plan().steps().size() + 1L);
  }

  public boolean isOver() {
    return result.isPresent();
  }

  /** How it ended, once it is over. */
  public Ending.Outcome outcome() {
    return result.orElseThrow().ending().outcome();
  }

  public PlanTimeline seeing(Observation seen, Duration now) {
    if (isOver()) {
      return this;
    }
    PlanProgress next = progress.after(seen);
    Optional<Duration> since =
        next.ending()
            .map(end -> next.ending().equals(progress.ending()) ? endingSince.orElse(now) : now);
    return new PlanTimeline(
        next,
        stamped(began, next, WatchStep.State.RUNNING, now),
        stamped(ended, next, WatchStep.State.DONE, now),
        since,
        next.ending()
            .filter(end -> now.minus(since.orElseThrow()).compareTo(confirmation(end)) >= 0)
            .map(end -> new Result(end, now)));
  }

  /** What was seen may be out of date, so no ending is confirmed by the time that passes. */
  public PlanTimeline blind() {
    return new PlanTimeline(progress, began, ended, Optional.empty(), result);
  }

  public PlanTimeline cutShort(Ending.CutShort why, Duration now) {
    return isOver()
        ? this
        : new PlanTimeline(progress, began, ended, endingSince, Optional.of(new Result(why, now)));
  }

  private static Duration confirmation(Ending ending) {
    if (!ending.mayBeTransient()) {
      return Duration.ZERO;
    }
    return ending instanceof Ending.Finished ? CONFIRM_FINISH : CONFIRM_DEVIATION;
  }

  private static Map<Integer, Duration> stamped(
      Map<Integer, Duration> times, PlanProgress progress, WatchStep.State reached, Duration now) {
    Map<Integer, Duration> all = new HashMap<>(times);
    for (int step = 0; step < progress.states().size(); step++) {
      if (progress.states().get(step).compareTo(reached) >= 0) {
        all.putIfAbsent(step, now);
      }
    }
    return all;
  }
}
