package io.brprep.internal.bloodraven.progress;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Comparators;
import io.brprep.internal.bloodraven.group.FailoverRun;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.bloodraven.group.SiteDeployment;
import io.brprep.internal.bloodraven.group.SiteStatus;
import io.brprep.internal.bloodraven.group.Status;
import io.brprep.internal.bloodraven.rollout.Blocker;
import io.brprep.internal.bloodraven.rollout.Holds;
import io.brprep.internal.bloodraven.rollout.RemainingUpdate;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One observation of a group that exists, read in the light of a plan. */
final class PlanEvidence {
  private final WatchPlan plan;
  private final Observation seen;
  private final Group group;
  private final Optional<Status> status;
  private final boolean specStored;

  PlanEvidence(WatchPlan plan, Observation seen) {
    Observation.Stored stored = seen.stored().orElseThrow();
    this.plan = plan;
    this.seen = seen;
    this.group = stored.group();
    this.status = group.status();
    this.specStored =
        plan.kind() == WatchPlan.Kind.STORED_SPEC || stored.specDigest().equals(plan.specDigest());
  }

  boolean isSpecStored() {
    return specStored;
  }

  boolean isRecreate() {
    return group.strategy().isRecreate();
  }

  Optional<String> activeSite() {
    return status.flatMap(Status::activeSite);
  }

  boolean is(String site, SiteStatus.State state) {
    return status.flatMap(known -> known.site(site)).filter(s -> s.state() == state).isPresent();
  }

  /** The planned failover to the plan's site that has begun since the plan was made. */
  Optional<FailoverRun> newRun() {
    String earlier = plan.origin().map(WatchPlan.Origin::lastFailoverRun).orElse("");
    return status
        .flatMap(Status::plannedFailover)
        .filter(run -> !run.id().equals(earlier))
        .filter(run -> run.target().isEmpty() || run.target().equals(plan.successor()));
  }

  /** Whether the site's Deployment has another hash than the one that was recorded. */
  boolean hasNewHash(String site) {
    Optional<String> old = plan.site(site).flatMap(WatchPlan.SiteStart::hash);
    Optional<String> now = seen.deployment(site).flatMap(SiteDeployment::hash);
    return old.isPresent() && now.isPresent() && !old.equals(now);
  }

  /** A step never goes back, since what a watch has reported has happened. */
  List<WatchStep.State> states(List<WatchStep.State> before) {
    return IntStream.range(0, before.size())
        .mapToObj(i -> Comparators.max(before.get(i), state(plan.steps().get(i))))
        .toList();
  }

  private WatchStep.State state(WatchStep step) {
    if (!specStored) {
      return WatchStep.State.PENDING;
    }
    if (step.isPromotion()) {
      return promotion(step.site());
    }
    if (!hasNewTemplate(step.site())) {
      return WatchStep.State.PENDING;
    }
    return seen.isUp(step.site()) ? WatchStep.State.DONE : WatchStep.State.RUNNING;
  }

  private boolean hasNewTemplate(String site) {
    WatchPlan.SiteStart start = plan.site(site).orElseThrow();
    return (start.hash().isPresent() ? hasNewHash(site) : start.visible())
        && seen.deployment(site).filter(deployment -> deployment.shows(group)).isPresent();
  }

  private WatchStep.State promotion(String site) {
    boolean moved = activeSite().equals(Optional.of(site));
    boolean serves = moved && is(site, SiteStatus.State.WRITABLE);
    if (plan.kind() == WatchPlan.Kind.FAILOVER) {
      Optional<FailoverRun> run = newRun().filter(each -> !each.isPending());
      if (run.isEmpty()) {
        return WatchStep.State.PENDING;
      }
      return serves && run.get().succeeded() ? WatchStep.State.DONE : WatchStep.State.RUNNING;
    }
    if (serves) {
      return WatchStep.State.DONE;
    }
    return moved || status.flatMap(Status::runningUpdate).equals(Optional.of("Failover"))
        ? WatchStep.State.RUNNING
        : WatchStep.State.PENDING;
  }

  /** A planned failover does not wait for a stall, and an edit may be what repairs an old one. */
  Optional<Ending> stall() {
    if (!specStored
        || plan.kind() == WatchPlan.Kind.FAILOVER
        || status.isEmpty()
        || group.staleStatus().isPresent()) {
      return Optional.empty();
    }
    Optional<String> message = status.get().stall();
    return message.isPresent() || status.get().isOperatorStalled()
        ? Optional.of(new Ending.Stalled(message.orElse("")))
        : Optional.empty();
  }

  /** The holds, without the plan's own work. */
  List<Blocker> holds(List<WatchStep.State> states) {
    boolean failsOver = plan.kind() == WatchPlan.Kind.FAILOVER;
    Blocker.Kind own = failsOver ? Blocker.Kind.FAILOVER_RUNNING : Blocker.Kind.UPDATE_RUNNING;
    return Stream.concat(
            Holds.of(group).stream().filter(hold -> !(specStored && hold.is(own))),
            failsOver
                ? newRun().flatMap(Holds::ofPending).stream()
                : Stream.concat(leaseHolds().stream(), halt(states).stream()))
        .toList();
  }

  /** Leases hold only an ordered update. */
  private List<Blocker> leaseHolds() {
    return plan.isCreate() || isRecreate() ? List.of() : seen.leaseHolds();
  }

  /** Why the operator cannot go on. While it is at work, a site that is down is only restarting. */
  private Optional<Blocker> halt(List<WatchStep.State> states) {
    if (!specStored
        || states.contains(WatchStep.State.RUNNING)
        || status.flatMap(Status::runningUpdate).isPresent()) {
      return Optional.empty();
    }
    Set<String> behind =
        IntStream.range(0, states.size())
            .filter(step -> states.get(step) == WatchStep.State.PENDING)
            .mapToObj(plan.steps()::get)
            .filter(step -> !step.isPromotion())
            .map(WatchStep::site)
            .collect(toSet());
    return RemainingUpdate.of(group, behind, Set.of()).halt();
  }

  /** Empty once the plan has finished. */
  Optional<Awaited> awaited(List<WatchStep.State> states) {
    if (!specStored) {
      return Awaited.Kind.SPEC_STORED.of("");
    }
    for (int i = 0; i < states.size(); i++) {
      WatchStep step = plan.steps().get(i);
      if (states.get(i) != WatchStep.State.DONE) {
        return (step.isPromotion() ? Awaited.Kind.PROMOTION : Awaited.Kind.RESTART).of(step.site());
      }
    }
    if (status.isEmpty() || group.staleStatus().isPresent()) {
      return Awaited.Kind.OPERATOR_SEES_SPEC.of("");
    }
    return isBusy(status.get()) ? Awaited.Kind.OPERATOR_AT_REST.of("") : awaitedSite(status.get());
  }

  private boolean isBusy(Status known) {
    // With no steps to show it, work that is held or queued looks like work that is finished.
    boolean blind = plan.kind() == WatchPlan.Kind.STORED_SPEC;
    List<Blocker> holds = Holds.of(group);
    return known.runningUpdate().isPresent()
        || holds.stream()
            .anyMatch(
                hold ->
                    hold.is(Blocker.Kind.FAILOVER_RUNNING) || hold.is(Blocker.Kind.RESTORE_RUNNING))
        || (blind && (known.isOperatorRolling() || !holds.isEmpty()));
  }

  private Optional<Awaited> awaitedSite(Status known) {
    if (known.primaryFault(group).isPresent()
        || activeSite().flatMap(group::site).filter(Site::isCandidate).isEmpty()
        || plan.lastPrimary().filter(site -> !activeSite().equals(Optional.of(site))).isPresent()) {
      return Awaited.Kind.ONE_PRIMARY.of(plan.lastPrimary().orElse(""));
    }
    for (WatchPlan.SiteStart site : plan.sites()) {
      String name = site.name();
      boolean restarted = plan.steps().contains(WatchStep.restart(name));
      if (restarted && !(hasNewTemplate(name) && seen.isUp(name))) {
        return Awaited.Kind.POD_READY.of(name);
      }
      if (site.mustRecover() && !isSound(name)) {
        return Awaited.Kind.REPLICATION.of(name);
      }
    }
    return plan.kind() == WatchPlan.Kind.FAILOVER ? Optional.empty() : awaitedEarlierEdit();
  }

  /** A spec that was stored before the plan's may not have reached every site yet. */
  private Optional<Awaited> awaitedEarlierEdit() {
    Set<String> behind =
        plan.sites().stream()
            .filter(site -> !site.skipped() && isVisiblyBehind(site.name()))
            .map(WatchPlan.SiteStart::name)
            .collect(toSet());
    return RemainingUpdate.of(group, behind, Set.of()).steps().stream()
        .filter(step -> !step.isPromotion())
        .findFirst()
        .flatMap(step -> Awaited.Kind.RESTART.of(step.site()));
  }

  private boolean isVisiblyBehind(String site) {
    return seen.deployment(site).filter(deployment -> !deployment.shows(group)).isPresent();
  }

  private boolean isSound(String site) {
    return activeSite().equals(Optional.of(site))
        || status.filter(known -> known.followerFault(site).isEmpty()).isPresent();
  }

  /** The sites that the plan did not wait for, and that are unsound or behind the spec. */
  List<String> leftBehind() {
    return group.sitesByName().keySet().stream()
        .filter(
            site ->
                !isSound(site)
                    || isVisiblyBehind(site)
                    || (plan.site(site).filter(WatchPlan.SiteStart::skipped).isPresent()
                        && !hasNewTemplate(site)))
        .toList();
  }
}
