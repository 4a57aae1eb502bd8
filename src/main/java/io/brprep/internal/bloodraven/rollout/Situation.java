package io.brprep.internal.bloodraven.rollout;

import io.brprep.internal.bloodraven.change.Change;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Image;
import io.brprep.internal.bloodraven.group.PrimaryFault;
import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.bloodraven.group.SiteFault;
import io.brprep.internal.bloodraven.group.SiteStatus;
import io.brprep.internal.bloodraven.group.Status;
import io.brprep.internal.bloodraven.health.RunningPods;
import io.brprep.internal.bloodraven.view.ClusterView;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Located;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.Secret;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A transition, in its cluster and at one moment. */
public record Situation(
    Transition transition, Fact<RunningPods> pods, ClusterView cluster, Instant now) {

  /** One whose pods were not read. */
  Situation(Transition transition, ClusterView cluster, Instant now) {
    this(transition, Fact.unknown(Gap.offline("pods")), cluster, now);
  }

  /**
   * The images that the sites run, the active site's first. Where no pod tells, it is the stored
   * one.
   */
  public List<Image> runningImages() {
    Map<String, Image> others = pods.fold(RunningPods::otherImages, gap -> Map.of());
    if (others.isEmpty()) {
      return stored().image().stream().toList();
    }
    return Stream.concat(
            stored().activeSite().filter(stored().sitesByName()::containsKey).stream(),
            stored().sitesByName().keySet().stream())
        .flatMap(site -> Optional.ofNullable(others.get(site)).or(stored()::image).stream())
        .distinct()
        .toList();
  }

  /** The image that the update replaces, if it replaces one. */
  public Optional<Plan.ImageMove> imageMove() {
    return proposal()
        .image()
        .flatMap(
            to ->
                runningImages().stream()
                    .filter(from -> !from.equals(to))
                    .findFirst()
                    .map(from -> new Plan.ImageMove(from, to)));
  }

  public Group stored() {
    return transition.stored();
  }

  public Group proposal() {
    return transition.proposal();
  }

  public Optional<Change> change() {
    return transition.change();
  }

  public Operation operation() {
    return transition.operation();
  }

  Set<String> drifted() {
    return change().map(Change::drifted).orElse(Set.of());
  }

  /** The state from which the operator starts. */
  GroupState state(List<Operation> pending) {
    var refused = new RefusedWorkloads(stored());
    List<SiteState> sites =
        proposal().sitesByName().values().stream()
            .filter(site -> stored().site(site.name()).isPresent())
            .map(site -> state(site, refused))
            .toList();
    Optional<PrimaryFault> fault = primaryFault();
    List<Blocker> waitingFor = new ArrayList<>(Holds.of(stored()));
    // An edit or a request waits for the operator to return. A drain or an outage does not.
    boolean takesSitesDown =
        !operation().drainedNodes().isEmpty() || operation().lostZone().isPresent();
    if (takesSitesDown && RunningState.lacksOperator(transition)) {
      waitingFor.add(Blocker.Kind.OPERATOR_DOWN.of(""));
    }
    if (!pending.isEmpty() || !drifted().isEmpty()) {
      // What could not be read is a doubt of the rollout.
      leases().use(waitingFor::addAll, gap -> {});
    }
    cooldownEnd().use(end -> end.map(Blocker.Cooldown::new).ifPresent(waitingFor::add), gap -> {});
    // A file need not carry a status, but a group in a cluster that has none has no primary yet.
    boolean expectsStatus = stored().status().isPresent() || !cluster.isOffline();
    if (fault.isEmpty() && expectsStatus && observed().isEmpty()) {
      waitingFor.add(new Blocker.NoPrimary(PrimaryFault.Kind.NOT_REPORTED.of()));
    }
    return new GroupState(
        sites,
        fault.isPresent()
            ? new GroupState.Primary.Faulty(fault.get())
            : new GroupState.Primary.At(stored().activeSite().orElseThrow(), Optional.empty()),
        waitingFor,
        pending);
  }

  /** With no status, the assumed site is writable and every follower is sound. */
  private SiteState state(Site site, RefusedWorkloads refused) {
    String name = site.name();
    boolean active = stored().activeSite().equals(Optional.of(name));
    Optional<SiteStatus> status = observed().flatMap(known -> known.site(name));
    SiteStatus.State assumed = active ? SiteStatus.State.WRITABLE : SiteStatus.State.READ_ONLY;
    Optional<SiteFault> unsound =
        active ? Optional.empty() : observed().flatMap(known -> known.followerFault(name));
    return new SiteState(
        name,
        site.role(),
        observed().isEmpty()
            ? assumed
            : status.map(SiteStatus::state).orElse(SiteStatus.State.UNKNOWN),
        drifted().contains(name),
        refused.fault(name).or(() -> unsound),
        status.flatMap(SiteStatus::barred));
  }

  private Optional<Status> observed() {
    return stored().status().filter(status -> !status.sites().isEmpty());
  }

  /** A status that lists no site tells only whether the site that it names exists. */
  private Optional<PrimaryFault> primaryFault() {
    if (stored().metadata().deleting()) {
      return Optional.of(PrimaryFault.Kind.GROUP_DELETING.of());
    }
    Optional<String> active = stored().activeSite();
    if (observed().isPresent() || active.flatMap(stored()::site).isEmpty()) {
      Optional<PrimaryFault> reported =
          stored().status().flatMap(each -> each.primaryFault(stored()));
      if (reported.isPresent()) {
        return reported;
      }
    }
    if (active.isEmpty()) {
      return Optional.of(PrimaryFault.Kind.NO_CANDIDATE.of());
    }
    return proposal().site(active.get()).filter(Site::isCandidate).isPresent()
        ? Optional.empty()
        : Optional.of(PrimaryFault.Kind.NO_LONGER_A_CANDIDATE.of(active.get()));
  }

  public Fact<List<Blocker>> leases() {
    return cluster
        .leases(stored().id().namespace())
        .map(leases -> Holds.ofLeases(stored().id(), leases, now));
  }

  /** Known to be empty if no cooldown is running. */
  public Fact<Optional<Instant>> cooldownEnd() {
    Optional<Duration> cooldown = stored().tuning().failoverCooldown().map(Located::value);
    return stored()
        .status()
        .map(Status::lastFailover)
        .orElse(Fact.known(Optional.empty()))
        .flatMap(
            last ->
                last.isPresent() && cooldown.isEmpty()
                    ? Fact.unknown(
                        new Gap(
                            Gap.Cause.UNTELLING, "failoverCooldown", "the duration cannot be read"))
                    : Fact.known(
                        last.flatMap(time -> cooldown.map(time::plus)).filter(now::isBefore)));
  }

  /**
   * The stored Secret stands in for one that the input makes in a way that shows no values. A
   * stored one that could not be read is reported by secret-missing.
   */
  boolean lacksReplicationUser() {
    return dsnSecret()
        .map(opaqueDsnSecret().isPresent() ? cluster::storedSecret : cluster::secret)
        .filter(
            fact ->
                fact.fold(
                    secret ->
                        secret
                            .filter(found -> !found.hasFilled(Secret.REPLICATION_USER))
                            .isPresent(),
                    gap -> false))
        .isPresent();
  }

  /** The name of 1.6's DSN Secret, if the input makes it in a way that shows no values. */
  Optional<String> opaqueDsnSecret() {
    return dsnSecret()
        .filter(id -> cluster.broughtSecret(id).filter(Fact.Unknown.class::isInstance).isPresent())
        .map(ObjectId::name);
  }

  private Optional<ObjectId> dsnSecret() {
    return proposal()
        .security()
        .dsnSecret()
        .map(name -> new ObjectId(proposal().id().namespace(), name.value()));
  }
}
