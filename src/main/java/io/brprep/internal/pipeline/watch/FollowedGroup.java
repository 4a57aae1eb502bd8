package io.brprep.internal.pipeline.watch;

import io.brprep.internal.bloodraven.progress.Ending;
import io.brprep.internal.bloodraven.progress.Observation;
import io.brprep.internal.bloodraven.progress.PlanTimeline;
import io.brprep.internal.bloodraven.progress.WatchPlan;
import io.brprep.internal.core.Fact;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** One group of a watch: its objects, its progress, and the fresh read that may be under way. */
final class FollowedGroup {
  private final GroupObjects objects = new GroupObjects();
  private PlanTimeline timeline;
  private Optional<Duration> lastRead = Optional.empty();
  private Optional<Duration> lastAnswered = Optional.empty();
  private boolean reading;

  FollowedGroup(WatchPlan plan, Instant start) {
    timeline = PlanTimeline.of(plan, start);
  }

  GroupObjects objects() {
    return objects;
  }

  PlanTimeline timeline() {
    return timeline;
  }

  /** Whether enough is known to record the starting state. */
  boolean canBegin() {
    return objects.isKnown() && (!mayBeUnderWay() || lastAnswered.isPresent());
  }

  /** Records the starting state. */
  void begin(Duration now) {
    Observation first = objects.observation();
    timeline = PlanTimeline.of(timeline.plan().startingAt(first), timeline.start());
    timeline = timeline.seeing(first, now);
  }

  void look(Duration now) {
    timeline = timeline.seeing(objects.observation(), now);
  }

  /** Whether a read is due. After a {@code deadline}, one is due that began no earlier. */
  boolean needsRead(ReadPace pace, boolean streaming, Optional<Duration> deadline, Duration now) {
    return !reading
        && (pace.nextRead(timeline, lastRead, streaming).compareTo(now) <= 0
            || (mayBeUnderWay() && lastRead.isEmpty())
            || deadline.filter(time -> !isAtOrAfter(lastRead, time)).isPresent());
  }

  void readBegins(Duration now) {
    reading = true;
    lastRead = Optional.of(now);
    objects.readBegins();
  }

  /** Takes in what the read under way has found, which may confirm the plan's ending. */
  void readEnds(Fact<FreshRead> read, boolean begun, Duration now) {
    reading = false;
    lastAnswered = lastRead;
    if (read instanceof Fact.Known<FreshRead> fresh) {
      boolean conclusive = objects.read(fresh.value());
      if (begun) {
        Optional<Duration> confirmable = timeline.confirmableFrom();
        look(now);
        if (conclusive && confirmable.equals(timeline.confirmableFrom())) {
          timeline = timeline.confirmedBy(lastRead.orElseThrow(), now);
        }
      }
    }
  }

  /** Whether a read that began at this time or later has been answered, or has failed. */
  boolean wasReadSince(Duration time) {
    return isAtOrAfter(lastAnswered, time);
  }

  void cutShort(Ending.Outcome outcome, Optional<String> blind, Duration now) {
    timeline = timeline.endedBy(new Ending.CutShort(outcome, blind), now);
  }

  /** The starting state of such a plan includes the witnesses that have no stream. */
  private boolean mayBeUnderWay() {
    WatchPlan plan = timeline.plan();
    return plan.saved().isPresent() || plan.kind() == WatchPlan.Kind.STORED_SPEC;
  }

  private static boolean isAtOrAfter(Optional<Duration> time, Duration limit) {
    return time.isPresent() && time.get().compareTo(limit) >= 0;
  }
}
