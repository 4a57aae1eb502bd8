package io.brprep.internal.bloodraven.progress;

import io.brprep.internal.bloodraven.change.Change;
import io.brprep.internal.bloodraven.change.Cost;
import io.brprep.internal.bloodraven.change.Witness;
import io.brprep.internal.bloodraven.group.Annotation;
import io.brprep.internal.bloodraven.group.FailoverRun;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.PodTraits.Part;
import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.bloodraven.group.SiteDeployment;
import io.brprep.internal.bloodraven.group.SiteFault;
import io.brprep.internal.bloodraven.group.Status;
import io.brprep.internal.bloodraven.health.GroupHealth;
import io.brprep.internal.bloodraven.health.HealthSource;
import io.brprep.internal.bloodraven.health.Reason;
import io.brprep.internal.bloodraven.rollout.Doubt;
import io.brprep.internal.bloodraven.rollout.Move;
import io.brprep.internal.bloodraven.rollout.Operation;
import io.brprep.internal.bloodraven.rollout.Plan;
import io.brprep.internal.bloodraven.rollout.Request;
import io.brprep.internal.bloodraven.rollout.Rollout;
import io.brprep.internal.bloodraven.rollout.Situation;
import io.brprep.internal.core.Gap;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Turns what the operator's model predicts into what a watch waits for. */
public final class WatchPlans {
  /** A change neither causes nor mends these by itself, so one that was there may stay. */
  private static final Set<Reason.Kind> MAY_OUTLAST_A_CHANGE =
      EnumSet.of(
          Reason.Kind.SITE_DIVERGENT,
          Reason.Kind.DIVERGENT_PROMOTION,
          Reason.Kind.FOLLOWER_BARRED,
          Reason.Kind.LAGGING,
          Reason.Kind.DEGRADED,
          Reason.Kind.KEYRING_AT_RISK,
          Reason.Kind.ENCRYPTION_REFUSED,
          Reason.Kind.FAILOVER_FAILED,
          Reason.Kind.FAILOVER_HELD,
          Reason.Kind.CLONE_FAILED,
          Reason.Kind.RESTORE_FAILED,
          Reason.Kind.VOLUME_GROWTH_FAILED);

  private static final String ROLLOUT_ADMIT = "rollout-admit";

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
        /* primaryIsOpen= */ true,
        /* keepsHashes= */ false,
        names.stream()
            .map(name -> new WatchPlan.SiteStart(name, Optional.empty(), true, true, false))
            .toList(),
        ofWholeSpec(proposal),
        Optional.empty());
  }

  /**
   * Empty if a watch could not tell when it has ended.
   *
   * @param edits the change's own fields, without the earlier edits that its rollout takes along
   */
  public static Optional<WatchPlan> of(
      Rollout rollout, GroupHealth health, List<Change.Field> edits, String specDigest) {
    Situation situation = rollout.situation();
    Optional<Plan> plan = rollout.plan();
    Set<String> drifted = situation.change().map(Change::drifted).orElse(Set.of());
    Operation goal = plan.map(Plan::goal).orElse(situation.operation());
    if (!isFollowable(rollout, goal, drifted)) {
      return Optional.empty();
    }
    Group stored = situation.stored();
    List<String> skipped =
        plan.stream().flatMap(each -> each.skipped().stream()).map(SiteFault::site).toList();
    List<Expectation> expectations = new ArrayList<>(expectations(rollout, edits, drifted));
    // Steps that happen show that the operator runs. Without any, its status only looks good.
    if (plan.isEmpty() && !health.of(Reason.Kind.OPERATOR_NOT_RUNNING).isEmpty()) {
      expectations.add(Expectation.of(Witness.NONE, "a spec whose operator is not running"));
    } else if (plan.isEmpty()
        && edits.isEmpty()
        && stored.status().flatMap(Status::observedGeneration).isEmpty()
        && health.unconfirmed().stream()
            .anyMatch(doubt -> doubt.kind() == Reason.Kind.OPERATOR_NOT_RUNNING)) {
      expectations.add(Expectation.of(Witness.OPERATOR_AT_WORK, ""));
    }
    boolean ridesWithUpgrade =
        edits.stream().anyMatch(Change.Field::isInSpec)
            || expectations.contains(Expectation.of(Witness.OPERATOR_ROLLOUT, ""));
    WatchPlan.Origin origin = origin(stored, ridesWithUpgrade, faults(stored, situation.now()));
    List<WatchStep> steps;
    WatchPlan.Kind kind;
    boolean open = false;
    if (goal.asFailover().isPresent() && plan.isPresent()) {
      // What would refuse the request may have cleared by the time that it is made.
      kind = WatchPlan.Kind.FAILOVER;
      steps = List.of(new WatchStep(WatchStep.Action.PROMOTE, goal.asFailover().get().site()));
    } else {
      List<Move.Step> planned = plan.map(Plan::steps).orElse(List.of());
      // After another failover, or in a second rollout, the update promotes another site.
      boolean promotesAnother =
          stored.hasOpenFailover()
              || situation
                  .change()
                  .filter(each -> each.has(Cost.Manner.IN_TWO_ROLLOUTS))
                  .isPresent();
      // If every drifted site is passed over, the change begins only when they have recovered.
      steps =
          completed(planned, drifted, skipped.containsAll(drifted) ? List.of() : skipped).stream()
              .filter(step -> !(step.isPromotion() && promotesAnother))
              .toList();
      boolean unplannedUpdate =
          origin.updating() || admitsRollout(situation) || !rollout.isPredicted();
      open =
          steps.size() != planned.size()
              || promotesAnother
              || mayEndOnAnySite(rollout)
              || (unplannedUpdate && steps.stream().noneMatch(WatchStep::isPromotion));
      boolean asksForSomething = goal.asFailover().isPresent() || !edits.isEmpty();
      kind = asksForSomething ? WatchPlan.Kind.UPDATE : WatchPlan.Kind.STORED_SPEC;
    }
    return Optional.of(
        new WatchPlan(
            stored.id(),
            kind,
            Optional.of(origin),
            specDigest,
            steps,
            open,
            situation.change().filter(change -> !change.marksEveryRestart()).isPresent(),
            situation.proposal().sitesByName().values().stream()
                .map(site -> start(site, situation, skipped.contains(site.name()), expectations))
                .toList(),
            EarlierStates.recordedIn(expectations, situation),
            Optional.empty()));
  }

  /**
   * What is expected of a spec that is not compared with an earlier one, beside a group at rest.
   */
  static List<Expectation> ofWholeSpec(Group group) {
    List<Expectation> all = new ArrayList<>(List.of(Expectation.of(Witness.DNS_RECORD, "")));
    if (group.pods().dragonfly()) {
      all.add(Expectation.of(Witness.CACHE_PODS, ""));
    }
    if (group.security().encryptedAtRest().isPresent()) {
      all.add(Expectation.of(Witness.SEALED_KEYRINGS, ""));
    }
    return all;
  }

  /**
   * Drains and deletions leave no mark that a watch could wait for, and neither does a request that
   * the operator turns down. Where a failover and an update arrive together, either may go first.
   */
  private static boolean isFollowable(Rollout rollout, Operation goal, Set<String> drifted) {
    if (rollout.requests().stream().anyMatch(request -> request.flaw().isPresent())) {
      return false;
    }
    if (goal.asFailover().isPresent()) {
      return drifted.isEmpty() && (rollout.isPredicted() || rollout.plan().isPresent());
    }
    return goal.isFollowable();
  }

  private static List<Expectation> expectations(
      Rollout rollout, List<Change.Field> fields, Set<String> drifted) {
    Situation situation = rollout.situation();
    Set<Expectation> all =
        new LinkedHashSet<>(
            Expectation.ofFields(
                fields.stream().map(field -> field.path().toString()).toList(),
                situation.proposal().sites().stream().map(Site::name).toList()));
    fields.stream()
        .filter(field -> field.cost().effect() == Cost.Effect.UNKNOWN)
        .forEach(field -> all.add(Expectation.of(Witness.NONE, field.path().toString())));
    for (Request request : rollout.requests()) {
      if (request.annotation() == Annotation.RECLONE_SITE) {
        all.add(Expectation.of(Witness.RECLONE_RUN, request.site()));
      } else if (request.annotation() == Annotation.ROTATE_KEYRING) {
        all.add(Expectation.of(Witness.KEYRING_ROTATION, request.site()));
      }
    }
    if (admitsRollout(situation)) {
      all.add(Expectation.of(Witness.OPERATOR_ROLLOUT, ""));
    }
    // Where it is in doubt which sites restart, a watch could end before one has.
    boolean stepsAreSure =
        rollout.doubts().stream().noneMatch(WatchPlans::mayHideARestart)
            || (rollout.plan().isPresent()
                && (drifted.size() == rollout.start().sites().size()
                    || rollout.plan().get().goal().asFailover().isPresent()));
    if (!stepsAreSure && all.stream().noneMatch(each -> each.witness() == Witness.NONE)) {
      all.add(Expectation.of(Witness.NONE, "what the report skips"));
    }
    return List.copyOf(all);
  }

  /** A stale status puts the order of the restarts in doubt, but not which sites drift. */
  private static boolean mayHideARestart(Doubt doubt) {
    return doubt.touchesSteps()
        && !doubt.equals(Doubt.Kind.UNKNOWN_REQUEST.of(ROLLOUT_ADMIT))
        && !(doubt instanceof Doubt.Unread unread && unread.gap().cause() == Gap.Cause.STALE);
  }

  private static boolean admitsRollout(Situation situation) {
    return "true"
            .equals(
                situation
                    .proposal()
                    .metadata()
                    .annotations()
                    .get(Annotation.PREFIX + ROLLOUT_ADMIT))
        && situation.stored().status().filter(Status::isQueuedForOperator).isPresent();
  }

  private static boolean mayEndOnAnySite(Rollout rollout) {
    return rollout.plan().filter(plan -> plan.activeSiteAfter().isEmpty()).isPresent()
        || rollout.disruption().fencesPrimary();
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

  private static List<String> faults(Group stored, Instant now) {
    return GroupHealth.of(stored, new HealthSource.Unread(), now).reasons().stream()
        .filter(reason -> MAY_OUTLAST_A_CHANGE.contains(reason.kind()))
        .map(WatchPlan::faultId)
        .distinct()
        .toList();
  }

  /** An operator upgrade takes a new spec along, but would pass for a Secret's rollout. */
  static WatchPlan.Origin origin(Group stored, boolean ridesWithUpgrade, List<String> faults) {
    Optional<Status> status = stored.status();
    boolean queued = status.filter(Status::isQueuedForOperator).isPresent();
    boolean rolling = status.filter(Status::isOperatorRolling).isPresent();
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
        status.flatMap(Status::runningUpdate).isPresent()
            || rolling
            || (queued && !ridesWithUpgrade),
        queued || rolling,
        Stalls.reported(stored),
        faults);
  }

  private static WatchPlan.SiteStart start(
      Site site, Situation situation, boolean skipped, List<Expectation> expectations) {
    Group stored = situation.stored();
    Optional<Site> before = stored.site(site.name());
    boolean resized = !SiteDeployment.isSame(before.flatMap(Site::resources), site.resources());
    boolean upgraded = !stored.image().equals(situation.proposal().image());
    // A site that never got an edit looks the same before and after that is taken back.
    Predicate<Part> isNew =
        part ->
            situation
                .pods()
                .fold(
                    pods -> !pods.isAlreadyAt(situation.proposal(), site.name(), part),
                    gap -> true);
    boolean recloned = expectations.contains(Expectation.of(Witness.RECLONE_RUN, site.name()));
    return new WatchPlan.SiteStart(
        site.name(),
        Optional.empty(),
        (resized && isNew.test(Part.RESOURCES)) || (upgraded && isNew.test(Part.IMAGE)),
        before.isEmpty() || recloned || isSound(site.name(), stored),
        skipped);
  }

  static boolean isSound(String site, Group group) {
    Optional<Status> status = group.status().filter(known -> !known.sites().isEmpty());
    return status.isEmpty()
        || status.get().activeSite().equals(Optional.of(site))
        || status.get().followerFault(site).isEmpty();
  }
}
