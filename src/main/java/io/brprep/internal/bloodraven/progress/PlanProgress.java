package io.brprep.internal.bloodraven.progress;

import io.brprep.internal.bloodraven.group.SiteDeployment;
import io.brprep.internal.bloodraven.group.SiteStatus;
import io.brprep.internal.bloodraven.rollout.Blocker;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * How far a plan has come. It is a pure function of the plan and the observations so far, of which
 * it keeps only what later ones may no longer show.
 *
 * @param states one for each step
 * @param activeSite the last that the status named, unless the group is gone
 * @param lostPrimary the active site, if it was last seen down while it still had the role
 * @param holds what the operator is waiting for
 * @param ending what the last observation says, if it says that the watch is over
 */
public record PlanProgress(
    WatchPlan plan,
    List<WatchStep.State> states,
    Optional<String> activeSite,
    Optional<String> lostPrimary,
    List<Blocker> holds,
    Optional<Awaited> awaited,
    Optional<Ending> ending) {

  /** Before anything has been seen. */
  public static PlanProgress unseen(WatchPlan plan) {
    return new PlanProgress(
        plan,
        Collections.nCopies(plan.steps().size(), WatchStep.State.PENDING),
        plan.firstPrimary(),
        Optional.empty(),
        List.of(),
        Optional.empty(),
        Optional.empty());
  }

  /**
   * Completes the plan from the first observation.
   *
   * @param notYetApplied whether the sites are known to have their old pods still
   */
  public static PlanProgress begin(WatchPlan plan, Observation first, boolean notYetApplied) {
    if (plan.kind() == WatchPlan.Kind.STORED_SPEC) {
      return unseen(
          first
              .stored()
              .filter(stored -> Deviations.ofIdentity(plan, stored).isEmpty())
              .map(stored -> StoredSpecPlans.of(plan, stored.group(), first))
              .orElse(plan));
    }
    // With no spec to wait for, the hashes of an earlier update would pass for this plan's.
    boolean ambiguous =
        plan.origin().filter(WatchPlan.Origin::updating).isPresent()
            && first
                .stored()
                .filter(stored -> stored.specDigest().equals(plan.specDigest()))
                .isPresent();
    return unseen(
        notYetApplied && !ambiguous
            ? plan.withHashes(site -> first.deployment(site).flatMap(SiteDeployment::hash))
            : plan);
  }

  public PlanProgress after(Observation seen) {
    if (seen.stored().isEmpty()) {
      return withoutGroup();
    }
    var evidence = new PlanEvidence(plan, seen);
    Optional<String> active = evidence.activeSite().or(() -> activeSite);
    Optional<Ending> another = Deviations.ofIdentity(plan, seen.stored().get());
    if (another.isPresent()) {
      return new PlanProgress(plan, states, active, lostPrimary, holds, awaited, another);
    }
    List<WatchStep.State> now = evidence.states(states);
    Optional<Ending> deviation = Deviations.ofCourse(this, evidence, now);
    Optional<Awaited> missing = evidence.awaited(now);
    return new PlanProgress(
        plan,
        deviation.isPresent() ? withoutNewPromotion(now) : now,
        active,
        stillLost(evidence, active),
        evidence.holds(now),
        missing,
        deviation
            .or(evidence::stall)
            .or(
                () ->
                    missing.isEmpty()
                        ? Optional.of(new Ending.Finished(evidence.leftBehind()))
                        : Optional.empty()));
  }

  /** Whether the next step of an update is due and has not begun, which a Lease may explain. */
  public boolean awaitsOperator() {
    return plan.kind() != WatchPlan.Kind.FAILOVER
        && !states.contains(WatchStep.State.RUNNING)
        && awaited
            .map(Awaited::kind)
            .filter(kind -> kind == Awaited.Kind.RESTART || kind == Awaited.Kind.PROMOTION)
            .isPresent();
  }

  /** A group that is not stored has no active site. It was deleted, or is yet to be created. */
  private PlanProgress withoutGroup() {
    return new PlanProgress(
        plan,
        states,
        Optional.empty(),
        lostPrimary,
        holds,
        plan.isCreate() ? Awaited.Kind.SPEC_STORED.of("") : awaited,
        plan.isCreate() ? Optional.empty() : Optional.of(Ending.Deviation.GROUP_DELETED.of()));
  }

  /** A promotion that came about in another way than planned is not that step. */
  private List<WatchStep.State> withoutNewPromotion(List<WatchStep.State> now) {
    return IntStream.range(0, now.size())
        .mapToObj(i -> (plan.steps().get(i).isPromotion() ? states : now).get(i))
        .toList();
  }

  /** In a handoff the role moves first. So a primary that is down while it has the role is lost. */
  private Optional<String> stillLost(PlanEvidence evidence, Optional<String> active) {
    if (lostPrimary.isPresent()) {
      return lostPrimary.filter(site -> !evidence.is(site, SiteStatus.State.WRITABLE));
    }
    return active.filter(
        site -> evidence.is(site, SiteStatus.State.UNREACHABLE) && !evidence.isRecreate());
  }
}
