package io.brprep.internal.pipeline.watch;

import com.google.common.collect.Comparators;
import io.brprep.internal.bloodraven.progress.PlanProgress;
import io.brprep.internal.bloodraven.progress.PlanTimeline;
import java.time.Duration;
import java.util.Optional;

/**
 * When a group is to be read afresh. What repeats is spread out as the groups grow in number, so
 * that a fleet asks no more of the server in a second than a few dozen groups do.
 */
record ReadPace(int groups) {
  private static final Duration SOONEST = Duration.ofMillis(250);
  private static final Duration WITHOUT_STREAMS = Duration.ofSeconds(1);
  private static final Duration WHILE_WAITING = Duration.ofSeconds(5);

  /** A stream can fall silent and stay open, so even a group with no news is read now and then. */
  private static final Duration WHILE_QUIET = Duration.ofSeconds(10);

  /** The operator takes a moment for its next step even if no Lease holds it. */
  private static final Duration BEFORE_LOOKING_FOR_LEASES = Duration.ofSeconds(2);

  /**
   * The time since the watch began at which the next read is due.
   *
   * @param last when the last one began, if there has been one
   */
  Duration nextRead(PlanTimeline timeline, Optional<Duration> last, boolean streaming) {
    Duration previous = last.orElse(Duration.ZERO);
    if (!streaming && last.isEmpty()) {
      return Duration.ZERO;
    }
    Duration routine =
        previous.plus(streaming ? spread(WHILE_QUIET, 300) : spread(WITHOUT_STREAMS, 50));
    PlanProgress progress = timeline.progress();
    Optional<Duration> wanted = timeline.confirmableFrom();
    if (wanted.isEmpty() && progress.awaitsLookups()) {
      wanted = Optional.of(timeline.changed());
    } else if (wanted.isEmpty() && progress.awaitsOperator()) {
      wanted = Optional.of(timeline.changed().plus(spread(BEFORE_LOOKING_FOR_LEASES, 50)));
    }
    if (wanted.isEmpty()) {
      return routine;
    }
    if (last.isEmpty() || previous.compareTo(wanted.get()) < 0) {
      return Comparators.min(routine, wanted.get());
    }
    // The longer it has been waiting, the less a moment matters.
    Duration pause = Comparators.min(previous.minus(timeline.changed()), WHILE_WAITING);
    return Comparators.min(routine, previous.plus(spread(Comparators.max(pause, SOONEST), 25)));
  }

  private Duration spread(Duration least, long millisPerGroup) {
    return Comparators.max(least, Duration.ofMillis(millisPerGroup * groups));
  }
}
