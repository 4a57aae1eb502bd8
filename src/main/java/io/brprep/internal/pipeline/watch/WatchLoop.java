package io.brprep.internal.pipeline.watch;

import static java.util.Objects.requireNonNull;

import io.brprep.internal.bloodraven.progress.Ending;
import io.brprep.internal.bloodraven.progress.Observation;
import io.brprep.internal.bloodraven.progress.PlanProgress;
import io.brprep.internal.bloodraven.progress.PlanTimeline;
import io.brprep.internal.bloodraven.progress.WatchPlan;
import io.brprep.internal.bloodraven.progress.WatchView;
import io.brprep.internal.bloodraven.rollout.Blocker;
import io.brprep.internal.bloodraven.view.ObjectReader;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.core.Words;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.source.cluster.EventStream;
import io.brprep.internal.source.cluster.WatchSource;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The loop of {@code --watch}: it looks whenever something changes, and as time passes. */
public final class WatchLoop {
  private static final Duration TICK = Duration.ofMillis(250);

  private final Map<ObjectId, PlanTimeline> timelines = new LinkedHashMap<>();
  private final WatchView display;
  private final Optional<Duration> timeout;
  private final boolean notYetApplied;
  private volatile boolean interrupted;
  private boolean begun;

  /**
   * Prepares to follow these plans together.
   *
   * @param notYetApplied whether they were made just now, so that every pod is still an old one
   */
  public WatchLoop(
      List<WatchPlan> plans, boolean notYetApplied, Optional<Duration> timeout, WatchView display) {
    plans.forEach(plan -> timelines.put(plan.group(), PlanTimeline.of(PlanProgress.unseen(plan))));
    this.notYetApplied = notYetApplied;
    this.timeout = timeout;
    this.display = display;
  }

  /** Ends the watch within a moment, with the state so far. Any thread may call it. */
  public void interrupt() {
    interrupted = true;
  }

  /**
   * Returns once every plan has an outcome.
   *
   * @throws UnusableException if something may not be read, or a plan cannot be verified
   */
  public Map<ObjectId, PlanTimeline> follow(WatchSource source, ObjectReader store)
      throws IOException {
    try (EventStream stream = source.watch()) {
      Instant start = stream.now();
      var feed = new GroupFeed(stream, timelines.keySet());
      var leases = new LeaseLookout(store, stream.reads());
      while (!timelines.values().stream().allMatch(PlanTimeline::isOver)) {
        stream.next(TICK).forEach(feed::take);
        Instant time = stream.now();
        look(feed, group -> leases.holds(group, time), Duration.between(start, time));
      }
    }
    display.close(List.copyOf(timelines.values()));
    return timelines;
  }

  private void look(GroupFeed feed, Function<ObjectId, List<Blocker>> leaseHolds, Duration now)
      throws IOException {
    Optional<Map<ObjectId, Observation>> seen = feed.observations();
    Optional<String> blind = feed.loss();
    if (seen.isPresent()) {
      timelines.replaceAll(
          (id, timeline) -> {
            Observation observation = requireNonNull(seen.get().get(id));
            if (timeline.progress().awaitsOperator()) {
              observation = observation.heldBy(leaseHolds.apply(id));
            }
            return (begun ? timeline : begin(timeline, observation)).seeing(observation, now);
          });
      begun = true;
    } else {
      timelines.replaceAll((id, timeline) -> timeline.blind());
    }
    if (begun) {
      display.show(List.copyOf(timelines.values()), blind, now);
    }
    if (interrupted || isTimeUp(now)) {
      var why =
          new Ending.CutShort(
              interrupted ? Ending.Outcome.INTERRUPTED : Ending.Outcome.TIMED_OUT, blind);
      timelines.replaceAll((id, timeline) -> timeline.cutShort(why, now));
    }
  }

  private PlanTimeline begin(PlanTimeline unseen, Observation first) {
    var progress = PlanProgress.begin(unseen.progress().plan(), first, notYetApplied);
    List<String> unverifiable = progress.plan().unverifiable();
    if (!unverifiable.isEmpty()) {
      throw new UnusableException(
          "cannot follow %s: nothing in the pod of %s shows this change but its hash, and the old hash is not known; plan while the sites are up and no update runs, with the right to list their pods"
              .formatted(progress.plan().group(), Words.few(unverifiable)));
    }
    return PlanTimeline.of(progress);
  }

  private boolean isTimeUp(Duration now) {
    Duration limit =
        timeout.orElseGet(
            () ->
                Collections.max(
                    timelines.values().stream().map(PlanTimeline::defaultTimeout).toList()));
    // An ending that only awaits its confirmation is worth the wait.
    boolean confirming =
        timelines.values().stream()
            .anyMatch(each -> !each.isOver() && each.endingSince().isPresent());
    return !limit.isZero()
        && now.compareTo(confirming ? limit.plus(PlanTimeline.CONFIRM_DEVIATION) : limit) >= 0;
  }
}
