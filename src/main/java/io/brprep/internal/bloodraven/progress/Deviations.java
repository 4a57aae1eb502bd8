package io.brprep.internal.bloodraven.progress;

import com.google.common.collect.Iterables;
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
    // After a spec in between, its rollout's hashes would pass for this plan's.
    boolean planned = stored.specDigest().equals(plan.specDigest()) && edits.orElse(0L) <= 1;
    return planned || edits.equals(Optional.of(0L))
        ? Optional.empty()
        : Optional.of(Ending.Deviation.OTHER_SPEC.of());
  }

  static Optional<Ending> ofCourse(
      PlanProgress before, PlanEvidence evidence, List<WatchStep.State> states) {
    WatchPlan plan = before.plan();
    Optional<FailoverRun> failed = evidence.newRun().filter(FailoverRun::failed);
    if (plan.kind() == WatchPlan.Kind.FAILOVER && failed.isPresent()) {
      return Optional.of(
          new Ending.Deviated(Ending.Deviation.FAILOVER_FAILED, failed.get().result()));
    }
    return evidence
        .activeSite()
        .flatMap(active -> ofPrimary(before, evidence, states, active))
        .or(() -> restartedEarly(plan, evidence));
  }

  private static Optional<Ending> ofPrimary(
      PlanProgress before, PlanEvidence evidence, List<WatchStep.State> states, String active) {
    WatchPlan plan = before.plan();
    Optional<String> lost = before.lostPrimary().filter(site -> !site.equals(active));
    if (lost.isPresent()) {
      return Optional.of(Ending.Deviation.EMERGENCY_FAILOVER.of(lost.get(), active));
    }
    if (plan.primaryIsOpen()) {
      return Optional.empty();
    }
    int promotion = Iterables.indexOf(plan.steps(), WatchStep::isPromotion);
    boolean promoted = promotion >= 0 && before.states().get(promotion) == WatchStep.State.DONE;
    boolean isSuccessor = plan.successor().equals(Optional.of(active));
    boolean isFirst = plan.firstPrimary().map(active::equals).orElse(true);
    if (!isSuccessor) {
      return isFirst && !promoted
          ? Optional.empty()
          : Optional.of(Ending.Deviation.OTHER_SITE_PROMOTED.of(active));
    }
    return promoted ? Optional.empty() : ofPromotion(plan, evidence, states, promotion);
  }

  /** The planned site has the role. The order of events tells whether it got it as planned. */
  private static Optional<Ending> ofPromotion(
      WatchPlan plan, PlanEvidence evidence, List<WatchStep.State> states, int promotion) {
    String active = plan.steps().get(promotion).site();
    String former = plan.firstPrimary().orElse("");

    boolean asked = plan.kind() == WatchPlan.Kind.FAILOVER && evidence.newRun().isPresent();
    if (!asked
        && evidence.is(former, SiteStatus.State.UNREACHABLE)
        && (!plan.steps().contains(WatchStep.restart(former)) || isPending(plan, states, former))) {
      return Optional.of(Ending.Deviation.PRIMARY_REPLACED.of(former, active));
    }
    boolean inTurn =
        plan.kind() == WatchPlan.Kind.FAILOVER
            ? asked
            : evidence.isSpecStored() && !isPending(plan, states, active);
    return inTurn ? Optional.empty() : Optional.of(Ending.Deviation.PROMOTED_EARLY.of(active));
  }

  /** Only the successor must restart first: any other follower may have been skipped meanwhile. */
  private static boolean isPending(WatchPlan plan, List<WatchStep.State> states, String site) {
    int restart = plan.steps().indexOf(WatchStep.restart(site));
    return restart >= 0 && states.get(restart) == WatchStep.State.PENDING;
  }

  /** Such a hash would later pass for this plan's. */
  private static Optional<Ending> restartedEarly(WatchPlan plan, PlanEvidence evidence) {
    return plan.steps().stream()
        .map(WatchStep::site)
        .filter(site -> !evidence.isSpecStored() && evidence.hasNewHash(site))
        .findFirst()
        .map(Ending.Deviation.RESTARTED_EARLY::of);
  }
}
