package io.brprep.internal.bloodraven.progress;

import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.bloodraven.health.GroupHealth;
import io.brprep.internal.bloodraven.health.Reason;
import io.brprep.internal.core.Gap;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Decides whether a plan has come to its end, by what it accepts. In this order:
 *
 * <ol>
 *   <li>The planned spec is stored, and every step is done.
 *   <li>Every other part of the change has been seen by its witness.
 *   <li>The planned site is the primary, and each site that was restarted still has its new pod.
 *   <li>{@link GroupHealth} finds the group at rest, apart from what was amiss before the change.
 * </ol>
 *
 * <p>Whatever of that cannot be seen does not keep the watch waiting, but makes it unverified.
 */
final class PlanCompletion {
  private final PlanEvidence evidence;
  private final WatchPlan plan;
  private final Group group;
  private final List<WatchStep.State> states;

  PlanCompletion(PlanEvidence evidence, List<WatchStep.State> states) {
    this.evidence = evidence;
    this.plan = evidence.plan();
    this.group = evidence.group();
    this.states = states;
  }

  /** The first thing that is missing, if any is. */
  Optional<Awaited> awaited() {
    if (!evidence.isSpecStored()) {
      return Optional.of(Awaited.Kind.SPEC_STORED.of(""));
    }
    return awaitedStep()
        .or(this::awaitedWitness)
        .or(this::awaitedPrimary)
        .or(this::awaitedPod)
        .or(this::awaitedRest)
        .or(this::awaitedResumption);
  }

  /** How it ends, given that nothing is awaited. */
  Ending ending() {
    List<Awaited> unseen = new ArrayList<>();
    for (Testimony testimony : evidence.testimonies().values()) {
      if (testimony.state() == Testimony.State.UNSEEABLE && !unseen.contains(testimony.about())) {
        unseen.add(testimony.about());
      }
    }
    for (GroupHealth.Unconfirmed doubt : health().unconfirmed()) {
      if (isUnseeable(doubt)) {
        unseen.add(Awaited.Kind.AT_REST.of("", cause(doubt)));
      }
    }
    List<String> passedOver = excusedSites().stream().filter(this::mayRunAnOlderSpec).toList();
    if (!unseen.isEmpty() || !passedOver.isEmpty()) {
      return new Ending.Unverified(unseen, passedOver);
    }
    return new Ending.Finished(
        evidence.health().reasons().stream()
            .filter(reason -> reason.kind().nature() != Reason.Nature.UNDER_WAY)
            .map(Reason::describe)
            .toList());
  }

  /** A step that is under way has more to tell than one that has not begun. */
  private Optional<Awaited> awaitedStep() {
    Set<String> excused = excusedSites();
    List<Awaited> open = new ArrayList<>();
    for (WatchStep.State state : List.of(WatchStep.State.RUNNING, WatchStep.State.PENDING)) {
      for (int i = 0; i < states.size(); i++) {
        WatchStep step = plan.steps().get(i);
        if (states.get(i) == state && !(excused.contains(step.site()) && isPassedOver(step))) {
          open.add(evidence.awaited(step));
        }
      }
    }
    return open.stream()
        .filter(each -> !each.cause().isEmpty())
        .findFirst()
        .or(() -> open.stream().findFirst());
  }

  private Optional<Awaited> awaitedWitness() {
    return evidence.testimonies().values().stream()
        .filter(each -> each.state() != Testimony.State.SEEN)
        .filter(each -> each.state() != Testimony.State.UNSEEABLE)
        .map(Testimony::about)
        .findFirst();
  }

  private Optional<Awaited> awaitedPrimary() {
    if (group.status().isEmpty() || group.staleStatus().isPresent()) {
      return Optional.of(Awaited.Kind.OPERATOR_SEES_SPEC.of(""));
    }
    Optional<String> active = evidence.activeSite();
    boolean asPlanned =
        group.status().get().primaryFault(group).isEmpty()
            && active.flatMap(group::site).filter(Site::isCandidate).isPresent()
            && (plan.lastPrimary().isEmpty() || plan.lastPrimary().equals(active));
    return asPlanned
        ? Optional.empty()
        : Optional.of(Awaited.Kind.ONE_PRIMARY.of(plan.lastPrimary().orElse("")));
  }

  private Optional<Awaited> awaitedPod() {
    for (WatchStep step : plan.steps()) {
      String site = step.site();
      if (step.isRestart() && !isPassedOver(step)) {
        if (!evidence.hasNewTemplate(site)) {
          return Optional.of(Awaited.Kind.RESTART.of(site));
        }
        if (!evidence.seen().isUp(site)) {
          return Optional.of(Awaited.Kind.POD_READY.of(site, evidence.whyNoReadyPod(site)));
        }
      }
    }
    return Optional.empty();
  }

  private Optional<Awaited> awaitedRest() {
    GroupHealth health = health();
    return Stream.concat(
            health.reasons().stream()
                .filter(reason -> !plan.knewOf(reason))
                .map(reason -> awaited(reason.kind(), reason.sites(), reason.describe())),
            health.unconfirmed().stream()
                .filter(doubt -> !isUnseeable(doubt) && !isBesideThePoint(doubt))
                .map(doubt -> awaited(doubt.kind(), doubt.sites(), cause(doubt))))
        .findFirst();
  }

  private Optional<Awaited> awaitedResumption() {
    return plan.kind() == WatchPlan.Kind.STORED_SPEC
            && evidence.history().update().mayResume(evidence.now())
            && hasOlderPod()
        ? Optional.of(Awaited.Kind.DRIFT_TO_SHOW.of("", "a Lease held any update until just now"))
        : Optional.empty();
  }

  private static Awaited awaited(Reason.Kind kind, List<String> sites, String cause) {
    String site = sites.isEmpty() ? "" : sites.get(0);
    return switch (kind) {
      case SPEC_NOT_SEEN -> Awaited.Kind.OPERATOR_SEES_SPEC.of("");
      case POD_BEHIND -> Awaited.Kind.RESTART.of(site, cause);
      case POD_NOT_READY -> Awaited.Kind.POD_READY.of(site, cause);
      case FOLLOWER_UNSOUND -> Awaited.Kind.REPLICATION.of(site, cause);
      case RECENT_WRITE -> Awaited.Kind.DRIFT_TO_SHOW.of("", cause);
      case UPDATE_RUNNING -> Awaited.Kind.AT_REST.of("");
      default -> Awaited.Kind.AT_REST.of("", cause);
    };
  }

  private static String cause(GroupHealth.Unconfirmed doubt) {
    Gap gap = doubt.gap();
    if (gap.cause() == Gap.Cause.NOT_GIVEN) {
      return "";
    }
    return doubt.sites().isEmpty() ? gap.what() + ": " + gap.why() : gap.why();
  }

  /**
   * A plan that has the earlier hashes knows what restarts, so it needs no sign of hidden drift.
   */
  private GroupHealth health() {
    GroupHealth health = evidence.health().apartFrom(excusedSites());
    if (plan.kind() != WatchPlan.Kind.STORED_SPEC) {
      return health.without(Reason.Kind.RECENT_WRITE, Reason.Kind.LEASE_HELD);
    }
    if (!evidence.history().update().isSeenThrough(evidence.now())) {
      return health;
    }
    // An update that a Lease has cut short leaves the same status as one that has finished.
    return hasOlderPod()
        ? health.without(Reason.Kind.RECENT_WRITE)
        : health.without(Reason.Kind.RECENT_WRITE, Reason.Kind.LEASE_HELD);
  }

  /** What will stay unknown however long the watch waits, and could hide unfinished work. */
  private boolean isUnseeable(GroupHealth.Unconfirmed doubt) {
    if (doubt.kind() == Reason.Kind.LEASE_HELD) {
      return Lookups.isLasting(doubt.gap()) && hasOlderPod();
    }
    return doubt.kind() == Reason.Kind.DEGRADED && doubt.gap().cause() == Gap.Cause.UNTELLING;
  }

  /** An object that may not be read counts only where it is a witness of the change. */
  private static boolean isBesideThePoint(GroupHealth.Unconfirmed doubt) {
    return doubt.gap().cause() == Gap.Cause.FORBIDDEN
        || (doubt.kind() == Reason.Kind.DNS_NOT_PUBLISHED && Lookups.isLasting(doubt.gap()));
  }

  /** The followers that were unsound before the change, or that the operator has passed over. */
  private Set<String> excusedSites() {
    Set<String> excused = new LinkedHashSet<>();
    for (WatchPlan.SiteStart site : plan.sites()) {
      if (!site.mustRecover() || isPassedOver(WatchStep.restart(site.name()))) {
        excused.add(site.name());
      }
    }
    evidence.activeSite().ifPresent(excused::remove);
    return excused;
  }

  /** The operator has done all the rest, and left this follower out because it is unsound. */
  private boolean isPassedOver(WatchStep restart) {
    int step = plan.steps().indexOf(restart);
    return step >= 0
        && restart.isRestart()
        && states.get(step) == WatchStep.State.PENDING
        && states.contains(WatchStep.State.DONE)
        && IntStream.range(0, states.size())
            .filter(other -> states.get(other) != WatchStep.State.DONE)
            .mapToObj(plan.steps()::get)
            .allMatch(other -> other.isRestart() && !WatchPlans.isSound(other.site(), group));
  }

  private boolean mayRunAnOlderSpec(String site) {
    if (plan.kind() == WatchPlan.Kind.STORED_SPEC) {
      // Nothing tells whether it was sound before the spec, and the operator restarts no unsound
      // site.
      return !WatchPlans.isSound(site, group) || isBehind(site);
    }
    boolean drifts =
        plan.steps().contains(WatchStep.restart(site))
            || plan.site(site).filter(WatchPlan.SiteStart::skipped).isPresent();
    return isBehind(site)
        || (drifts && !(evidence.hasNewTemplate(site) && evidence.seen().isUp(site)));
  }

  private boolean isBehind(String site) {
    return evidence.health().of(Reason.Kind.POD_BEHIND).stream()
        .anyMatch(reason -> reason.sites().contains(site));
  }

  private boolean hasOlderPod() {
    return evidence.seen().hasPodOlderThanTheSpecOf(group);
  }
}
