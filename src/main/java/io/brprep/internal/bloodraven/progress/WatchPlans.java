package io.brprep.internal.bloodraven.progress;

import io.brprep.internal.bloodraven.change.Change;
import io.brprep.internal.bloodraven.change.Cost;
import io.brprep.internal.bloodraven.group.Annotation;
import io.brprep.internal.bloodraven.group.FailoverRun;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.bloodraven.group.SiteDeployment;
import io.brprep.internal.bloodraven.group.SiteFault;
import io.brprep.internal.bloodraven.group.Status;
import io.brprep.internal.bloodraven.rollout.Move;
import io.brprep.internal.bloodraven.rollout.Operation;
import io.brprep.internal.bloodraven.rollout.Plan;
import io.brprep.internal.bloodraven.rollout.Rollout;
import io.brprep.internal.bloodraven.rollout.Situation;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Turns what the operator's model predicts into what a watch waits for. */
public final class WatchPlans {
  private WatchPlans() {}

  /** For a group that is not stored yet: every site must come up. */
  public static WatchPlan ofCreate(Group proposal, String specDigest) {
    Set<String> names = proposal.sitesByName().keySet();
    return new WatchPlan(
        proposal.id(),
        WatchPlan.Kind.UPDATE,
        Optional.empty(),
        specDigest,
        names.stream().map(WatchStep::restart).toList(),
        true,
        names.stream()
            .map(name -> new WatchPlan.SiteStart(name, Optional.empty(), true, true, false))
            .toList());
  }

  /** Empty if a watch could not tell when it has finished. */
  public static Optional<WatchPlan> of(Rollout rollout, String specDigest) {
    Situation situation = rollout.situation();
    Optional<Plan> plan = rollout.plan();
    Set<String> drifted = situation.change().map(Change::drifted).orElse(Set.of());
    Operation goal = plan.map(Plan::goal).orElse(situation.operation());
    if (!isFollowable(rollout, goal, drifted)) {
      return Optional.empty();
    }
    Group stored = situation.stored();
    WatchPlan.Origin origin = origin(stored, editsSpec(situation));
    List<String> skipped =
        plan.stream().flatMap(each -> each.skipped().stream()).map(SiteFault::site).toList();
    List<WatchPlan.SiteStart> sites =
        situation.proposal().sitesByName().values().stream()
            .map(site -> start(site, situation, skipped.contains(site.name())))
            .toList();
    if (goal.asFailover().isPresent() && plan.isPresent()) {
      // What would refuse the request may have cleared by the time that it is made.
      List<WatchStep> steps =
          List.of(new WatchStep(WatchStep.Action.PROMOTE, goal.asFailover().get().site()));
      return Optional.of(
          new WatchPlan(
              stored.id(),
              WatchPlan.Kind.FAILOVER,
              Optional.of(origin),
              specDigest,
              steps,
              false,
              sites));
    }
    List<Move.Step> planned = plan.map(Plan::steps).orElse(List.of());
    // If every drifted site is passed over, the change begins only when they have recovered.
    List<WatchStep> steps =
        completed(planned, drifted, skipped.containsAll(drifted) ? List.of() : skipped).stream()
            // After another failover, the update promotes another site.
            .filter(step -> !(step.isPromotion() && stored.hasOpenFailover()))
            .toList();
    boolean open =
        steps.size() != planned.size()
            || mayEndOnAnySite(rollout)
            || (origin.updating() && steps.stream().noneMatch(WatchStep::isPromotion));
    boolean asksForSomething =
        goal.asFailover().isPresent()
            || situation.change().filter(each -> !each.fields().isEmpty()).isPresent();
    return Optional.of(
        new WatchPlan(
            stored.id(),
            asksForSomething ? WatchPlan.Kind.UPDATE : WatchPlan.Kind.STORED_SPEC,
            Optional.of(origin),
            specDigest,
            steps,
            open,
            sites));
  }

  /**
   * Drains, deletions, reclones and keyring rotations leave no mark that a watch could wait for.
   */
  private static boolean isFollowable(Rollout rollout, Operation goal, Set<String> drifted) {
    boolean failsOver = goal.asFailover().isPresent();
    boolean otherRequests =
        rollout.requests().stream()
            .anyMatch(
                request ->
                    request.flaw().isPresent()
                        || request.annotation() != Annotation.PLANNED_FAILOVER);
    if (otherRequests
        || rollout.situation().change().filter(WatchPlans::endsUnseen).isPresent()
        || (failsOver && !drifted.isEmpty())
        || !goal.isFollowable()) {
      return false;
    }
    // Where it is in doubt which sites restart, a watch could end before one has.
    boolean restartsAll =
        rollout.plan().isPresent() && drifted.size() == rollout.start().sites().size();
    return rollout.isPredicted() || restartsAll || (failsOver && rollout.plan().isPresent());
  }

  private static boolean mayEndOnAnySite(Rollout rollout) {
    return rollout.plan().filter(plan -> plan.activeSiteAfter().isEmpty()).isPresent()
        || rollout.disruption().fencesPrimary()
        || rollout.situation().stored().hasOpenFailover();
  }

  private static boolean endsUnseen(Change change) {
    return change.has(Cost.Manner.BY_RESTORE)
        || change.has(Cost.Manner.IN_TWO_ROLLOUTS)
        || !change.marksEveryRestart();
  }

  /** A plan that the operator cannot take to its end still has its other sites to restart. */
  static List<WatchStep> completed(
      List<Move.Step> planned, Set<String> drifted, List<String> skipped) {
    return Stream.concat(
            planned.stream().map(WatchStep::of),
            drifted.stream().filter(site -> !skipped.contains(site)).map(WatchStep::restart))
        .distinct()
        .toList();
  }

  private static boolean editsSpec(Situation situation) {
    return situation.change().stream()
        .flatMap(change -> change.fields().stream())
        .anyMatch(Change.Field::isInSpec);
  }

  /** An operator upgrade takes a new spec along, but would pass for a Secret's rollout. */
  static WatchPlan.Origin origin(Group stored, boolean editsSpec) {
    Optional<Status> status = stored.status();
    return new WatchPlan.Origin(
        stored.metadata().uid().orElse(""),
        stored.metadata().generation().orElse(0L),
        status.flatMap(Status::activeSite),
        // A run that has not ended is the one to follow.
        status
            .flatMap(Status::plannedFailover)
            .filter(FailoverRun::hasEnded)
            .map(FailoverRun::id)
            .orElse(""),
        status
            .filter(
                known ->
                    known.runningUpdate().isPresent()
                        || known.isOperatorRolling()
                        || (known.isQueuedForOperator() && !editsSpec))
            .isPresent());
  }

  private static WatchPlan.SiteStart start(Site site, Situation situation, boolean skipped) {
    Group stored = situation.stored();
    Optional<Site> before = stored.site(site.name());
    boolean resized = !SiteDeployment.isSame(before.flatMap(Site::resources), site.resources());
    return new WatchPlan.SiteStart(
        site.name(),
        Optional.empty(),
        resized || !stored.image().equals(situation.proposal().image()),
        before.isEmpty() || isSound(site.name(), stored),
        skipped);
  }

  static boolean isSound(String site, Group group) {
    Optional<Status> status = group.status().filter(known -> !known.sites().isEmpty());
    return status.isEmpty()
        || status.get().activeSite().equals(Optional.of(site))
        || status.get().followerFault(site).isEmpty();
  }
}
