package io.brprep.internal.bloodraven.progress;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.collect.Comparators;
import io.brprep.internal.bloodraven.change.Witness;
import io.brprep.internal.bloodraven.group.FailoverRun;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.HashedSecrets;
import io.brprep.internal.bloodraven.group.PodTrouble;
import io.brprep.internal.bloodraven.group.SiteDeployment;
import io.brprep.internal.bloodraven.group.SitePod;
import io.brprep.internal.bloodraven.group.SiteStatus;
import io.brprep.internal.bloodraven.group.Status;
import io.brprep.internal.bloodraven.health.GroupHealth;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One observation of a group that exists, read in the light of a plan. */
final class PlanEvidence {
  private final WatchPlan plan;
  private final Observation seen;
  private final History history;
  private final Instant now;
  private final Group group;
  private final boolean specStored;
  private final Witnesses witnesses;
  private final Map<Expectation, Testimony> testimonies = new LinkedHashMap<>();
  private final Supplier<GroupHealth> health = Suppliers.memoize(this::judgeHealth);

  PlanEvidence(WatchPlan plan, Observation seen, History history, Instant now) {
    this.plan = plan;
    this.seen = seen;
    this.history = history;
    this.now = now;
    this.group = seen.stored().orElseThrow().group();
    this.specStored = plan.isStored(seen.stored().orElseThrow());
    this.witnesses = new Witnesses(plan, seen, history);
    if (specStored) {
      plan.expectations().forEach(expected -> testimonies.put(expected, witnesses.ask(expected)));
      if (!activeSite().equals(plan.firstPrimary())) {
        testimonies.put(Expectation.of(Witness.DNS_RECORD, ""), witnesses.dnsRecord());
      }
    }
  }

  WatchPlan plan() {
    return plan;
  }

  Observation seen() {
    return seen;
  }

  History history() {
    return history;
  }

  Instant now() {
    return now;
  }

  Group group() {
    return group;
  }

  GroupHealth health() {
    return health.get();
  }

  /** None until the spec is stored. Any move of the primary adds the DNS record's. */
  Map<Expectation, Testimony> testimonies() {
    return testimonies;
  }

  boolean isSpecStored() {
    return specStored;
  }

  Optional<String> activeSite() {
    return group.status().flatMap(Status::activeSite);
  }

  boolean is(String site, SiteStatus.State state) {
    return group
        .status()
        .flatMap(status -> status.site(site))
        .filter(known -> known.state() == state)
        .isPresent();
  }

  boolean serves(String site) {
    return activeSite().equals(Optional.of(site)) && is(site, SiteStatus.State.WRITABLE);
  }

  /** The planned failover that has begun since the plan was made, to whichever site. */
  Optional<FailoverRun> anyNewRun() {
    String earlier = plan.origin().map(WatchPlan.Origin::lastFailoverRun).orElse("");
    return group.status().flatMap(Status::plannedFailover).filter(run -> !run.id().equals(earlier));
  }

  /** The same, if it is to the plan's site. */
  Optional<FailoverRun> newRun() {
    return anyNewRun()
        .filter(run -> run.target().isEmpty() || run.target().equals(plan.successor()));
  }

  /** Whether the site's Deployment has another hash than the one that was recorded. */
  boolean hasNewHash(String site) {
    Optional<String> old = plan.site(site).flatMap(WatchPlan.SiteStart::hash);
    Optional<String> hash = seen.deployment(site).flatMap(SiteDeployment::hash);
    return old.isPresent() && hash.isPresent() && !old.equals(hash);
  }

  /** A step never goes back, since what a watch has reported has happened. */
  List<WatchStep.State> states(List<WatchStep.State> before) {
    return IntStream.range(0, before.size())
        .mapToObj(i -> Comparators.max(before.get(i), state(plan.steps().get(i))))
        .toList();
  }

  /** When the cluster says that a step which is done took place. */
  Optional<Instant> timeOf(WatchStep step) {
    if (step.isPromotion()) {
      return group
          .status()
          .flatMap(status -> status.lastFailover().fold(time -> time, gap -> Optional.empty()));
    }
    return step.isRestart()
        ? seen.currentPod(step.site()).flatMap(SitePod::created)
        : Optional.empty();
  }

  /** A step that is not done, with the cause that a Deployment, a pod or the status gives. */
  Awaited awaited(WatchStep step) {
    String site = step.site();
    return switch (step.action()) {
      case RESTART -> Awaited.Kind.RESTART.of(site, whyNoReadyPod(site));
      case PROMOTE ->
          serves(site) && witnesses.dnsRecord().state().isOutstanding()
              ? witnesses.dnsRecord().about()
              : Awaited.Kind.PROMOTION.of(site);
      case RECLONE, ROTATE_KEYRING -> testimonyOf(step).about();
    };
  }

  /** Empty for a pod that is merely on its way. */
  String whyNoReadyPod(String site) {
    Optional<SitePod> pod = seen.currentPod(site);
    Optional<PodTrouble> trouble =
        pod.flatMap(SitePod::trouble)
            .filter(each -> each.kind().compareTo(PodTrouble.Kind.PENDING) < 0);
    if (trouble.isPresent()) {
      return "pod " + pod.orElseThrow().name() + " " + trouble.get().describe();
    }
    return seen.deployment(site)
        .flatMap(SiteDeployment::failure)
        .or(() -> Stalls.reported(group))
        .orElse("");
  }

  /** Whether the site's Deployment has been rendered from all of the change. */
  boolean hasNewTemplate(String site) {
    WatchPlan.SiteStart start = plan.site(site).orElseThrow();
    if (seen.deployment(site).filter(deployment -> deployment.shows(group)).isEmpty()) {
      return false;
    }
    // Every rendering takes the whole spec, so one that shows a part of the edit has all of it.
    Optional<Instant> edited = start.visible() ? Optional.empty() : history.specStoredAt();
    Optional<Instant> written =
        Stream.concat(edited.stream(), secretWrites()).max(Comparator.naturalOrder());
    if (written.isPresent() && !isNewerThan(site, written.get())) {
      return false;
    }
    if (start.visible()) {
      return true;
    }
    boolean hashTells = start.hash().isPresent() && !plan.keepsHashes();
    return hashTells ? hasNewHash(site) : written.isPresent();
  }

  /** A pod can also be new because it was evicted, so its Deployment must be new too. */
  private boolean isNewerThan(String site, Instant write) {
    Optional<Instant> rendered = seen.deployment(site).flatMap(SiteDeployment::written);
    return rendered.filter(time -> !time.isBefore(write)).isPresent()
        && seen.currentPod(site).filter(pod -> pod.isOlderThan(write)).isEmpty();
  }

  /** When each planned Secret that is in the pods' hash got its new contents. */
  private Stream<Instant> secretWrites() {
    return testimonies.entrySet().stream()
        .filter(each -> each.getKey().witness() == Witness.NEW_SECRET)
        .filter(each -> each.getValue().state() == Testimony.State.SEEN)
        .map(each -> each.getKey().subject())
        .filter(name -> !HashedSecrets.keysOf(name, group).isEmpty())
        .flatMap(name -> seen.lookups().secret(name).fold(Optional::stream, gap -> Stream.empty()))
        .flatMap(stored -> stored.secret().written().stream());
  }

  private WatchStep.State state(WatchStep step) {
    if (!specStored) {
      return WatchStep.State.PENDING;
    }
    return switch (step.action()) {
      case RESTART -> restart(step.site());
      case PROMOTE -> promotion(step.site());
      case RECLONE, ROTATE_KEYRING ->
          switch (testimonyOf(step).state()) {
            case SEEN -> WatchStep.State.DONE;
            case RUNNING, FAILED -> WatchStep.State.RUNNING;
            default -> WatchStep.State.PENDING;
          };
    };
  }

  private WatchStep.State restart(String site) {
    if (!hasNewTemplate(site)) {
      return WatchStep.State.PENDING;
    }
    return seen.isUp(site) ? WatchStep.State.DONE : WatchStep.State.RUNNING;
  }

  private WatchStep.State promotion(String site) {
    boolean reached = serves(site) && !witnesses.dnsRecord().state().isOutstanding();
    if (plan.kind() == WatchPlan.Kind.FAILOVER) {
      Optional<FailoverRun> run = newRun().filter(each -> !each.isPending());
      if (run.isEmpty()) {
        return WatchStep.State.PENDING;
      }
      return reached && run.get().succeeded() ? WatchStep.State.DONE : WatchStep.State.RUNNING;
    }
    if (reached) {
      return WatchStep.State.DONE;
    }
    return activeSite().equals(Optional.of(site))
            || group.status().flatMap(Status::runningUpdate).equals(Optional.of("Failover"))
        ? WatchStep.State.RUNNING
        : WatchStep.State.PENDING;
  }

  private Testimony testimonyOf(WatchStep step) {
    return requireNonNull(testimonies.get(plan.expectationOf(step).orElseThrow()));
  }

  /** A group can wait for days in the queue of an operator upgrade, which is no part of an edit. */
  private GroupHealth judgeHealth() {
    boolean stillQueued =
        plan.origin().filter(WatchPlan.Origin::queued).isPresent()
            && group.status().filter(Status::isQueuedForOperator).isPresent();
    return seen.health(
        stillQueued && !plan.expects(Witness.OPERATOR_ROLLOUT)
            ? group.with(group.status().orElseThrow().withoutOperatorRollout())
            : group,
        now);
  }
}
