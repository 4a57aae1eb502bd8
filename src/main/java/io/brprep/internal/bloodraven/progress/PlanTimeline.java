package io.brprep.internal.bloodraven.progress;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The progress of one plan over time. Durations are those since the watch began.
 *
 * @param start when the watch began, by the API server's clock
 * @param began by step, when it was first seen running or done
 * @param ended by step, when it was first seen done
 * @param changed when the progress came to await what it does now, or to show its present ending
 * @param result how the watch of this plan ended, and when
 */
public record PlanTimeline(
    PlanProgress progress,
    Instant start,
    Map<Integer, Duration> began,
    Map<Integer, Duration> ended,
    Duration changed,
    Optional<Result> result) {

  private static final Duration PER_STEP = Duration.ofMinutes(10);

  /** An ending that stands. */
  public record Result(Ending ending, Duration at) {}

  public static PlanTimeline of(WatchPlan plan, Instant start) {
    return new PlanTimeline(
        PlanProgress.unseen(plan), start, Map.of(), Map.of(), Duration.ZERO, Optional.empty());
  }

  public WatchPlan plan() {
    return progress.plan();
  }

  /** Ten minutes for each step, as the operator allows itself, and ten more. */
  public Duration defaultTimeout() {
    return PER_STEP.multipliedBy(plan().steps().size() + 1L);
  }

  public boolean isOver() {
    return result.isPresent();
  }

  /** How it ended, once it is over. */
  public Ending.Outcome outcome() {
    return result.orElseThrow().ending().outcome();
  }

  /** No observation ends a watch by itself: see {@link #confirmedBy}. */
  public PlanTimeline seeing(Observation seen, Duration now) {
    if (isOver()) {
      return this;
    }
    PlanProgress next = progress.after(seen, start.plus(now));
    boolean same =
        next.ending().equals(progress.ending())
            && (next.ending().isPresent()
                || next.awaited().map(Awaited::kind).equals(progress.awaited().map(Awaited::kind)));
    return new PlanTimeline(
        next,
        start,
        stamped(began, next, WatchStep.State.RUNNING, now),
        stamped(ended, next, WatchStep.State.DONE, now),
        same ? changed : now,
        result);
  }

  /** From when a fresh read can confirm the ending that is shown, if one is. */
  public Optional<Duration> confirmableFrom() {
    return progress.ending().map(ending -> changed.plus(ending.settlingTime()));
  }

  /**
   * Ends the watch if its ending has held from before a fresh read until after it. Each object is
   * then newer than the ending, so no late or silent stream can be what causes it.
   *
   * @param readBegan when the read began whose objects were seen last
   */
  public PlanTimeline confirmedBy(Duration readBegan, Duration now) {
    return confirmableFrom().filter(from -> from.compareTo(readBegan) <= 0).isPresent()
        ? endedBy(progress.ending().orElseThrow(), now)
        : this;
  }

  public PlanTimeline endedBy(Ending ending, Duration now) {
    return isOver()
        ? this
        : new PlanTimeline(
            progress, start, began, ended, changed, Optional.of(new Result(ending, now)));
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
