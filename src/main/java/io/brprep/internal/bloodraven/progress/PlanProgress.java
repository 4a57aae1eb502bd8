package io.brprep.internal.bloodraven.progress;

import io.brprep.internal.bloodraven.group.SiteStatus;
import io.brprep.internal.bloodraven.group.Status;
import io.brprep.internal.bloodraven.rollout.Blocker;
import java.time.Instant;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * How far a plan has come. It is a pure function of the plan and the observations so far, of which
 * it keeps only what later ones may no longer show.
 */
public final class PlanProgress {
  private final WatchPlan plan;
  private final History history;
  private final List<WatchStep.State> states;
  private final Map<Integer, Instant> stepTimes;
  private final Optional<String> activeSite;
  private final List<Blocker> holds;
  private final Optional<Awaited> awaited;
  private final Optional<Ending> ending;

  private PlanProgress(
      WatchPlan plan,
      History history,
      List<WatchStep.State> states,
      Map<Integer, Instant> stepTimes,
      Optional<String> activeSite,
      List<Blocker> holds,
      Optional<Awaited> awaited,
      Optional<Ending> ending) {
    this.plan = plan;
    this.history = history;
    this.states = states;
    this.stepTimes = stepTimes;
    this.activeSite = activeSite;
    this.holds = holds;
    this.awaited = awaited;
    this.ending = ending;
  }

  /** Before anything has been seen. */
  public static PlanProgress unseen(WatchPlan plan) {
    return new PlanProgress(
        plan,
        History.before(plan),
        Collections.nCopies(plan.steps().size(), WatchStep.State.PENDING),
        Map.of(),
        plan.firstPrimary(),
        List.of(),
        Optional.empty(),
        Optional.empty());
  }

  public PlanProgress after(Observation seen, Instant now) {
    if (seen.stored().isEmpty()) {
      return plan.isCreate() && history.specStoredAt().isEmpty()
          ? without(
              Optional.empty(), Optional.of(Awaited.Kind.SPEC_STORED.of("")), Optional.empty())
          : without(Optional.empty(), awaited, Optional.of(Ending.Deviation.GROUP_DELETED.of()));
    }
    Observation.Stored stored = seen.stored().get();
    Optional<String> active =
        stored.group().status().flatMap(Status::activeSite).or(() -> activeSite);
    Optional<Ending> another = Deviations.ofIdentity(plan, stored);
    if (another.isPresent()) {
      return without(active, awaited, another);
    }
    var evidence = new PlanEvidence(plan, seen, history.withGroup(plan, seen, now), now);
    List<WatchStep.State> reached = evidence.states(states);
    Optional<Ending> deviation = Deviations.ofCourse(evidence, reached);
    List<WatchStep.State> next = deviation.isPresent() ? withoutNewPromotion(reached) : reached;
    var completion = new PlanCompletion(evidence, reached);
    Optional<Awaited> missing = completion.awaited();
    Optional<Ending> end = deviation.or(() -> Stalls.of(evidence, reached));
    return new PlanProgress(
        plan,
        evidence
            .history()
            .withCourse(
                stillLost(evidence, active),
                deviation.isEmpty() && plan.successor().filter(evidence::serves).isPresent(),
                Stalls.earlier(evidence, reached),
                evidence.testimonies()),
        next,
        timesOf(next, evidence),
        active,
        PlanHolds.of(evidence, reached),
        missing,
        end.isEmpty() && missing.isEmpty() ? Optional.of(completion.ending()) : end);
  }

  public WatchPlan plan() {
    return plan;
  }

  /** One for each step. */
  public List<WatchStep.State> states() {
    return states;
  }

  /** When the cluster says that a step took place, which may be long before the watch saw it. */
  public Optional<Instant> timeOf(int step) {
    return Optional.ofNullable(stepTimes.get(step));
  }

  public Optional<Instant> specStoredAt() {
    return history.specStoredAt();
  }

  /** The last that the status named, unless the group is gone. */
  public Optional<String> activeSite() {
    return activeSite;
  }

  /** What the operator is waiting for. */
  public List<Blocker> holds() {
    return holds;
  }

  public Optional<Awaited> awaited() {
    return awaited;
  }

  /** What the last observation says, if it says that the watch is over. */
  public Optional<Ending> ending() {
    return ending;
  }

  /** Whether the next step of an update is due and has not begun, which a Lease may explain. */
  public boolean awaitsOperator() {
    return plan.kind() != WatchPlan.Kind.FAILOVER
        && !states.contains(WatchStep.State.RUNNING)
        && awaits(EnumSet.of(Awaited.Kind.RESTART, Awaited.Kind.PROMOTION));
  }

  /** Whether what is missing may be among the {@link Lookups}, of which no event tells. */
  public boolean awaitsLookups() {
    return awaits(
        EnumSet.of(
            Awaited.Kind.DNS_RECORD,
            Awaited.Kind.CACHE_PODS,
            Awaited.Kind.NEW_SECRET,
            Awaited.Kind.DRIFT_TO_SHOW,
            Awaited.Kind.AT_REST));
  }

  private boolean awaits(Set<Awaited.Kind> kinds) {
    return awaited.isPresent() && kinds.contains(awaited.get().kind());
  }

  /** The progress as it was, since the group that the plan is about is not there. */
  private PlanProgress without(
      Optional<String> active, Optional<Awaited> missing, Optional<Ending> end) {
    return new PlanProgress(plan, history, states, stepTimes, active, holds, missing, end);
  }

  private Map<Integer, Instant> timesOf(List<WatchStep.State> next, PlanEvidence evidence) {
    Map<Integer, Instant> times = new HashMap<>(stepTimes);
    for (int step = 0; step < next.size(); step++) {
      if (next.get(step) == WatchStep.State.DONE && !times.containsKey(step)) {
        int done = step;
        evidence.timeOf(plan.steps().get(step)).ifPresent(time -> times.put(done, time));
      }
    }
    return times;
  }

  /** A promotion that came about in another way than planned is not that step. */
  private List<WatchStep.State> withoutNewPromotion(List<WatchStep.State> reached) {
    return IntStream.range(0, reached.size())
        .mapToObj(i -> (plan.steps().get(i).isPromotion() ? states : reached).get(i))
        .toList();
  }

  /** In a handoff the role moves first. So a primary that is down while it has the role is lost. */
  private Optional<String> stillLost(PlanEvidence evidence, Optional<String> active) {
    if (history.lostPrimary().isPresent()) {
      return history.lostPrimary().filter(site -> !evidence.is(site, SiteStatus.State.WRITABLE));
    }
    return active.filter(
        site ->
            evidence.is(site, SiteStatus.State.UNREACHABLE)
                && !evidence.group().strategy().isRecreate());
  }
}
