package io.brprep.internal.bloodraven.progress;

import io.brprep.internal.bloodraven.group.FailoverRun;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.SiteStatus;
import java.util.List;
import java.util.Optional;

/** Tells where reality has left a plan. */
final class Deviations {
  private Deviations() {}

  /** Whether this is still the group, and one of the two specs, that the plan is about. */
  static Optional<Ending> ofIdentity(WatchPlan plan, Observation.Stored stored) {
    Group.Metadata metadata = stored.group().metadata();
    Optional<WatchPlan.Origin> origin = plan.origin();
    if (metadata.deleting()
        || origin.filter(old -> !metadata.uid().equals(Optional.of(old.uid()))).isPresent()) {
      return Optional.of(Ending.Deviation.GROUP_DELETED.of());
    }
    Optional<Long> edits = origin.map(old -> metadata.generation().orElse(0L) - old.generation());
    // A spec in between gives the pods new hashes too, which would be taken for this plan's
    // restarts.
    boolean planned = stored.specDigest().equals(plan.specDigest()) && edits.orElse(0L) <= 1;
    return planned || edits.equals(Optional.of(0L))
        ? Optional.empty()
        : Optional.of(Ending.Deviation.OTHER_SPEC.of());
  }

  static Optional<Ending> ofCourse(PlanEvidence evidence, List<WatchStep.State> states) {
    return ofRequests(evidence)
        .or(() -> evidence.activeSite().flatMap(active -> ofPrimary(evidence, states, active)))
        .or(() -> restartedEarly(evidence));
  }

  private static Optional<Ending> ofRequests(PlanEvidence evidence) {
    if (evidence.plan().kind() == WatchPlan.Kind.FAILOVER) {
      Optional<FailoverRun> own = evidence.newRun();
      if (own.filter(FailoverRun::failed).isPresent()) {
        return Optional.of(
            new Ending.Deviated(Ending.Deviation.FAILOVER_FAILED, own.get().result()));
      }
      Optional<FailoverRun> other = evidence.anyNewRun().filter(FailoverRun::succeeded);
      if (own.isEmpty() && other.isPresent()) {
        return other.get().target().map(Ending.Deviation.OTHER_SITE_PROMOTED::of);
      }
    }
    return evidence.testimonies().values().stream()
        .filter(testimony -> testimony.state() == Testimony.State.REFUSED)
        .findFirst()
        .map(testimony -> Ending.Deviation.REQUEST_DROPPED.of(testimony.about().subject()));
  }

  private static Optional<Ending> ofPrimary(
      PlanEvidence evidence, List<WatchStep.State> states, String active) {
    WatchPlan plan = evidence.plan();
    Optional<String> lost = evidence.history().lostPrimary().filter(site -> !site.equals(active));
    if (lost.isPresent()) {
      return Optional.of(Ending.Deviation.EMERGENCY_FAILOVER.of(lost.get(), active));
    }
    if (plan.primaryIsOpen()) {
      return Optional.empty();
    }
    boolean handedOver = evidence.history().handedOver();
    if (plan.successor().equals(Optional.of(active))) {
      return handedOver ? Optional.empty() : ofPromotion(evidence, states, active);
    }
    if (handedOver || !plan.firstPrimary().map(active::equals).orElse(true)) {
      return Optional.of(Ending.Deviation.OTHER_SITE_PROMOTED.of(active));
    }
    // The former primary restarts after the handoff, so the role has been away and come back.
    return plan.successor().isPresent()
            && plan.kind() == WatchPlan.Kind.UPDATE
            && stateOfRestart(plan, states, active).equals(Optional.of(WatchStep.State.DONE))
            && evidence.serves(active)
        ? Optional.of(Ending.Deviation.MOVED_ON.of(active))
        : Optional.empty();
  }

  /** The planned site has the role. The order of events tells whether it got it as planned. */
  private static Optional<Ending> ofPromotion(
      PlanEvidence evidence, List<WatchStep.State> states, String active) {
    WatchPlan plan = evidence.plan();
    String former = plan.firstPrimary().orElse("");
    boolean asked = plan.kind() == WatchPlan.Kind.FAILOVER && evidence.newRun().isPresent();
    boolean formerKeepsItsPod =
        stateOfRestart(plan, states, former).orElse(WatchStep.State.PENDING)
            == WatchStep.State.PENDING;
    if (!asked && formerKeepsItsPod && evidence.is(former, SiteStatus.State.UNREACHABLE)) {
      return Optional.of(Ending.Deviation.PRIMARY_REPLACED.of(former, active));
    }
    // Only the successor must restart first: any other follower may have been skipped meanwhile.
    boolean inTurn =
        plan.kind() == WatchPlan.Kind.FAILOVER
            ? asked
            : evidence.isSpecStored()
                && !stateOfRestart(plan, states, active)
                    .equals(Optional.of(WatchStep.State.PENDING));
    return inTurn ? Optional.empty() : Optional.of(Ending.Deviation.PROMOTED_EARLY.of(active));
  }

  /** Empty if the plan does not restart the site. */
  private static Optional<WatchStep.State> stateOfRestart(
      WatchPlan plan, List<WatchStep.State> states, String site) {
    int restart = plan.steps().indexOf(WatchStep.restart(site));
    return restart < 0 ? Optional.empty() : Optional.of(states.get(restart));
  }

  /** Another rollout has begun, and so the plan's order of steps no longer holds. */
  private static Optional<Ending> restartedEarly(PlanEvidence evidence) {
    return evidence.plan().steps().stream()
        .map(WatchStep::site)
        .filter(site -> !evidence.isSpecStored() && evidence.hasNewHash(site))
        .findFirst()
        .map(Ending.Deviation.RESTARTED_EARLY::of);
  }
}
