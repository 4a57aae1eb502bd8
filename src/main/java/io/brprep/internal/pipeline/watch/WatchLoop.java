package io.brprep.internal.pipeline.watch;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Comparators;
import com.google.common.collect.Maps;
import io.brprep.internal.bloodraven.progress.Ending;
import io.brprep.internal.bloodraven.progress.PlanProgress;
import io.brprep.internal.bloodraven.progress.PlanTimeline;
import io.brprep.internal.bloodraven.progress.WatchPlan;
import io.brprep.internal.bloodraven.progress.WatchView;
import io.brprep.internal.bloodraven.view.ObjectReader;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.source.cluster.EventStream;
import io.brprep.internal.source.cluster.WatchEvent;
import io.brprep.internal.source.cluster.WatchSource;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * The loop of {@code --watch}. It has no clock and no way to wait but its {@link EventStream}.
 *
 * <ol>
 *   <li>Three streams bring the groups, their Deployments and their pods ({@link GroupFeed}).
 *   <li>Once every group is known, each plan is completed from that state, and the view begins.
 *   <li>A group is judged again when an event is about it, and once a second as time passes.
 *   <li>A group is read afresh ({@link FreshRead}) for the witnesses that have no stream, in case a
 *       stream has fallen silent, and to confirm an ending ({@link ReadPace}).
 *   <li>An ending stands only if it holds on such a read. So does the timeout, if it can be read.
 * </ol>
 */
public final class WatchLoop {
  private static final Duration TICK = Duration.ofMillis(250);
  private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(1);

  /** How long after the timeout the last reads, and an ending that they show, are waited for. */
  private static final Duration GRACE = Duration.ofSeconds(15);

  private final List<WatchPlan> plans;
  private final Optional<Duration> timeout;
  private final WatchView view;
  private volatile boolean interrupted;

  /** Prepares to follow these plans together. A timeout of zero is none. */
  public WatchLoop(List<WatchPlan> plans, Optional<Duration> timeout, WatchView view) {
    this.plans = plans;
    this.timeout = timeout;
    this.view = view;
  }

  /** Ends the watch within a moment, with the state so far. Any thread may call it. */
  public void interrupt() {
    interrupted = true;
  }

  /**
   * Returns once every plan has an outcome.
   *
   * @throws UnusableException if something may not be read, or a plan cannot be followed
   */
  public Map<ObjectId, PlanTimeline> follow(WatchSource source, ObjectReader store)
      throws IOException {
    Map<ObjectId, PlanTimeline> ended;
    try (EventStream stream = source.watch()) {
      ended = new Run(stream, store).toItsEnd();
    }
    view.close(List.copyOf(ended.values()));
    return ended;
  }

  private record Answer(ObjectId group, CompletableFuture<Fact<FreshRead>> read) {}

  /** The state of the loop while its stream is open. */
  private final class Run {
    private final EventStream stream;
    private final ObjectReader store;
    private final Instant start;
    private final ReadPace pace = new ReadPace(plans.size());
    private final Map<ObjectId, FollowedGroup> all = new LinkedHashMap<>();
    private final Map<ObjectId, FollowedGroup> open;
    private final GroupFeed feed;
    private final Queue<Answer> answers = new ConcurrentLinkedQueue<>();
    private final Map<ObjectId, String> failedReads = new LinkedHashMap<>();
    private boolean begun;
    private Duration limit;
    private Duration nextRound = Duration.ZERO;
    private Duration nextLook = Duration.ZERO;

    Run(EventStream stream, ObjectReader store) {
      this.stream = stream;
      this.store = store;
      this.start = stream.now();
      // The times of writes are the server's, so the time that has passed since one must be too.
      Instant serverStart = store.serverTime().orElse(start);
      plans.forEach(plan -> all.put(plan.group(), new FollowedGroup(plan, serverStart)));
      this.open = new LinkedHashMap<>(all);
      this.feed = new GroupFeed(stream, Maps.transformValues(all, FollowedGroup::objects));
      this.limit = limit();
    }

    Map<ObjectId, PlanTimeline> toItsEnd() throws IOException {
      while (!open.isEmpty()) {
        Set<ObjectId> due = new LinkedHashSet<>();
        for (WatchEvent event : stream.next(answers.isEmpty() ? TICK : Duration.ZERO)) {
          due.addAll(feed.take(event));
        }
        Duration now = Duration.between(start, stream.now());
        if (now.compareTo(nextLook) >= 0) {
          nextLook = now.plus(BETWEEN_LOOKS);
          due.addAll(open.keySet());
        }
        look(due, now);
        due.addAll(takeAnswers(now));
        if (!begun && canBegin()) {
          begin(now);
        }
        if (interrupted || now.compareTo(nextRound) >= 0) {
          nextRound = now.plus(TICK);
          due.addAll(open.keySet());
        }
        due.stream().filter(open::containsKey).forEach(id -> attend(id, now));
        if (begun) {
          view.show(loss(), now);
        }
      }
      return new LinkedHashMap<>(Maps.transformValues(all, FollowedGroup::timeline));
    }

    private boolean canBegin() {
      return open.size() == all.size() && all.values().stream().allMatch(FollowedGroup::canBegin);
    }

    private void begin(Duration now) throws IOException {
      all.values().forEach(group -> group.begin(now));
      begun = true;
      limit = limit();
      view.begin(all.values().stream().map(FollowedGroup::timeline).toList());
    }

    private void look(Set<ObjectId> groups, Duration now) {
      for (ObjectId id : groups) {
        FollowedGroup group = open.get(id);
        if (begun && group != null) {
          group.look(now);
        }
      }
    }

    private List<ObjectId> takeAnswers(Duration now) {
      List<ObjectId> answered = new ArrayList<>();
      for (Answer answer = answers.poll(); answer != null; answer = answers.poll()) {
        ObjectId id = answer.group();
        FollowedGroup group = open.get(id);
        if (group != null) {
          Fact<FreshRead> read = answer.read().join();
          read.use(fresh -> failedReads.remove(id), gap -> noteFailure(id, gap));
          group.readEnds(read, begun, now);
          answered.add(id);
        }
      }
      return answered;
    }

    /** Later on, a refusal may only be that of a server which has just restarted. */
    private void noteFailure(ObjectId group, Gap gap) {
      if (!begun && gap.cause() == Gap.Cause.FORBIDDEN) {
        throw new UnusableException("cannot watch: " + gap.why());
      }
      failedReads.put(group, gap.why());
    }

    /** Ends a group if its time has come, has it read if that is due, and shows it. */
    private void attend(ObjectId id, Duration now) {
      FollowedGroup group = requireNonNull(open.get(id));
      Optional<Duration> deadline =
          limit.isZero() || now.compareTo(limit) < 0 ? Optional.empty() : Optional.of(limit);
      if (interrupted) {
        group.cutShort(Ending.Outcome.INTERRUPTED, loss(), now);
      } else if (deadline.isPresent() && hasHadItsLastChance(id, group, now)) {
        group.cutShort(Ending.Outcome.TIMED_OUT, Optional.ofNullable(failedReads.get(id)), now);
      }
      if (group.timeline().isOver()) {
        open.remove(id);
        failedReads.remove(id);
      } else if (group.needsRead(pace, feed.isStreaming(), deadline, now)) {
        read(id, group, now);
      }
      if (begun) {
        view.update(group.timeline());
      }
    }

    private boolean hasHadItsLastChance(ObjectId id, FollowedGroup group, Duration now) {
      if (now.compareTo(limit.plus(GRACE)) >= 0) {
        if (!group.wasReadSince(limit)) {
          failedReads.putIfAbsent(id, feed.loss().orElse("the server does not answer"));
        }
        return true;
      }
      return begun
          && group.wasReadSince(limit)
          && (group.timeline().confirmableFrom().isEmpty() || failedReads.containsKey(id));
    }

    /** An exception in the read leaves the loop when its answer is taken. */
    private void read(ObjectId id, FollowedGroup group, Duration now) {
      PlanProgress progress = group.timeline().progress();
      group.readBegins(now);
      stream
          .reads()
          .execute(
              () ->
                  answers.add(
                      new Answer(
                          id,
                          CompletableFuture.supplyAsync(
                              () -> FreshRead.of(store, progress.plan(), progress.awaitsOperator()),
                              Runnable::run))));
    }

    private Optional<String> loss() {
      return feed.loss().or(() -> failedReads.values().stream().findFirst());
    }

    private Duration limit() {
      return timeout.orElseGet(
          () ->
              all.values().stream()
                  .map(group -> group.timeline().defaultTimeout())
                  .reduce(Duration.ZERO, Comparators::max));
    }
  }
}
