package io.brprep.internal.cli;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Stopwatch;
import com.google.common.util.concurrent.Uninterruptibles;
import io.brprep.internal.cluster.ObjectStore;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.core.Words;
import io.brprep.internal.kube.ApiServer;
import io.brprep.internal.model.ObjectId;
import io.brprep.internal.run.GroupFeed;
import io.brprep.internal.watch.Ending;
import io.brprep.internal.watch.Observation;
import io.brprep.internal.watch.PlanProgress;
import io.brprep.internal.watch.Tracker;
import io.brprep.internal.watch.WatchPlan;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Semaphore;

/** The loop of {@code --watch}: it looks whenever something changes, and as time passes. */
final class Watcher {
  private static final Duration TICK = Duration.ofMillis(250);
  private static final Duration BETWEEN_COLLECTIONS = Duration.ofSeconds(5);

  private final Semaphore news = new Semaphore(0);
  private final Stopwatch clock = Stopwatch.createUnstarted();
  private final Stopwatch sinceCollection = Stopwatch.createStarted();
  private final Map<ObjectId, Tracker> trackers = new LinkedHashMap<>();
  private final WatchDisplay display;
  private final Optional<Duration> timeout;
  private final boolean notYetApplied;
  private volatile boolean interrupted;
  private boolean begun;

  /**
   * Prepares to follow these plans together.
   *
   * @param notYetApplied whether they were made just now, so that every pod is still an old one
   */
  Watcher(
      List<WatchPlan> plans,
      boolean notYetApplied,
      Optional<Duration> timeout,
      WatchDisplay display) {
    plans.forEach(plan -> trackers.put(plan.group(), Tracker.of(PlanProgress.unseen(plan))));
    this.notYetApplied = notYetApplied;
    this.timeout = timeout;
    this.display = display;
  }

  /** Ends the watch at once, with the state so far. Any thread may call it. */
  void interrupt() {
    interrupted = true;
    news.release();
  }

  /**
   * Returns once every plan has an outcome.
   *
   * @throws UnusableException if something may not be read, or a plan cannot be verified
   */
  Map<ObjectId, Tracker> follow(ApiServer server, ObjectStore store, Clock time)
      throws IOException {
    clock.start();
    String version = store.versionOfGroups().orElseThrow();
    try (var feed = new GroupFeed(server, version, Set.copyOf(trackers.keySet()), news::release);
        var leases = new LeaseLookout(store, time, news::release)) {
      while (!trackers.values().stream().allMatch(Tracker::isOver)) {
        if (Uninterruptibles.tryAcquireUninterruptibly(news, TICK)) {
          news.drainPermits();
        }
        take(feed.look(), leases, clock.elapsed());
        collectGarbage();
      }
    }
    display.close(List.copyOf(trackers.values()));
    return trackers;
  }

  /** The collector is tuned for short runs, and would let a long watch's garbage pile up. */
  private void collectGarbage() {
    if (sinceCollection.elapsed().compareTo(BETWEEN_COLLECTIONS) >= 0) {
      System.gc();
      sinceCollection.reset().start();
    }
  }

  private void take(GroupFeed.Sight sight, LeaseLookout leases, Duration now) throws IOException {
    if (sight instanceof GroupFeed.Sight.Refused refused) {
      throw new UnusableException("cannot watch: " + refused.why());
    }
    Optional<String> blind = Optional.empty();
    if (sight instanceof GroupFeed.Sight.Seen seen) {
      trackers.replaceAll(
          (id, tracker) -> {
            Observation observation = requireNonNull(seen.groups().get(id));
            if (tracker.progress().awaitsOperator()) {
              observation = observation.heldBy(leases.holds(id));
            }
            return (begun ? tracker : begin(tracker, observation)).seeing(observation, now);
          });
      begun = true;
    } else {
      blind = ((GroupFeed.Sight.Blind) sight).why();
      trackers.replaceAll((id, tracker) -> tracker.blind());
    }
    if (begun) {
      display.show(List.copyOf(trackers.values()), blind, now);
    }
    if (interrupted || isTimeUp(now)) {
      var why =
          new Ending.CutShort(
              interrupted ? Ending.Outcome.INTERRUPTED : Ending.Outcome.TIMED_OUT, blind);
      trackers.replaceAll((id, tracker) -> tracker.cutShort(why, now));
    }
  }

  private Tracker begin(Tracker unseen, Observation first) {
    var progress = PlanProgress.begin(unseen.progress().plan(), first, notYetApplied);
    List<String> unverifiable = progress.plan().unverifiable();
    if (!unverifiable.isEmpty()) {
      throw new UnusableException(
          "cannot follow %s: nothing in the pod of %s shows this change but its hash, and the old hash is not known; plan while the sites are up and no update runs, with the right to list their pods"
              .formatted(progress.plan().group(), Words.few(unverifiable)));
    }
    return Tracker.of(progress);
  }

  private boolean isTimeUp(Duration now) {
    Duration limit =
        timeout.orElseGet(
            () ->
                Collections.max(trackers.values().stream().map(Tracker::defaultTimeout).toList()));
    // An ending that only awaits its confirmation is worth the wait.
    boolean confirming =
        trackers.values().stream()
            .anyMatch(each -> !each.isOver() && each.endingSince().isPresent());
    return !limit.isZero()
        && now.compareTo(confirming ? limit.plus(Tracker.CONFIRM_DEVIATION) : limit) >= 0;
  }
}
