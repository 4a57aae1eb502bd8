package io.brprep.internal.bloodraven.rollout;

import io.brprep.internal.bloodraven.change.Change;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.PrimaryFault;
import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.bloodraven.group.SiteFault;
import io.brprep.internal.bloodraven.group.SiteStatus;
import io.brprep.internal.bloodraven.group.Status;
import io.brprep.internal.bloodraven.view.Snapshot;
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

/**
 * A group at one moment, and what is about to happen to it.
 *
 * @param stored the group as it runs, with its status
 * @param proposal the group as it would be stored
 * @param change empty if nothing was compared
 * @param broughtSecrets those in the input, by name
 */
public record Situation(
    Group stored,
    Group proposal,
    Optional<Change> change,
    Operation operation,
    Map<String, Fact<Optional<Secret>>> broughtSecrets,
    Snapshot cluster,
    Instant now) {
  private static final String REPLICATION_USER = "MYSQL_REPLICATION_USER";

  Set<String> drifted() {
    return change.map(Change::drifted).orElse(Set.of());
  }

  /** The state from which the operator starts. */
  GroupState state(List<Operation> pending) {
    var refused = new RefusedWorkloads(stored);
    List<SiteState> sites =
        proposal.sitesByName().values().stream()
            .filter(site -> stored.site(site.name()).isPresent())
            .map(site -> state(site, refused))
            .toList();
    Optional<PrimaryFault> fault = primaryFault();
    List<Blocker> waitingFor = new ArrayList<>(Holds.of(stored));
    // What could not be read is a doubt of the rollout.
    leases().use(waitingFor::addAll, gap -> {});
    cooldownEnd().use(end -> end.map(Blocker.Cooldown::new).ifPresent(waitingFor::add), gap -> {});
    // A file need not carry a status, but a group in a cluster that has none has no primary yet.
    boolean expectsStatus = stored.status().isPresent() || !cluster.isOffline();
    if (fault.isEmpty() && expectsStatus && observed().isEmpty()) {
      waitingFor.add(new Blocker.NoPrimary(PrimaryFault.Kind.NOT_REPORTED.of()));
    }
    return new GroupState(
        sites,
        fault.isPresent()
            ? new GroupState.Primary.Faulty(fault.get())
            : new GroupState.Primary.At(stored.activeSite().orElseThrow(), Optional.empty()),
        waitingFor,
        pending);
  }

  /** With no status, the assumed site is writable and every follower is sound. */
  private SiteState state(Site site, RefusedWorkloads refused) {
    String name = site.name();
    boolean active = stored.activeSite().equals(Optional.of(name));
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
    return stored.status().filter(status -> !status.sites().isEmpty());
  }

  /** A status that lists no site tells only whether the site that it names exists. */
  private Optional<PrimaryFault> primaryFault() {
    if (stored.metadata().deleting()) {
      return Optional.of(PrimaryFault.Kind.GROUP_DELETING.of());
    }
    Optional<String> active = stored.activeSite();
    if (observed().isPresent() || active.flatMap(stored::site).isEmpty()) {
      Optional<PrimaryFault> reported = stored.status().flatMap(each -> each.primaryFault(stored));
      if (reported.isPresent()) {
        return reported;
      }
    }
    if (active.isEmpty()) {
      return Optional.of(PrimaryFault.Kind.NO_CANDIDATE.of());
    }
    return proposal.site(active.get()).filter(Site::isCandidate).isPresent()
        ? Optional.empty()
        : Optional.of(PrimaryFault.Kind.NO_LONGER_A_CANDIDATE.of(active.get()));
  }

  public Fact<List<Blocker>> leases() {
    return cluster
        .leases()
        .get(stored.id().namespace())
        .map(leases -> Holds.ofLeases(stored.id(), leases, now));
  }

  /** Known to be empty if no cooldown is running. */
  public Fact<Optional<Instant>> cooldownEnd() {
    Optional<Duration> cooldown = stored.tuning().failoverCooldown().map(Located::value);
    return stored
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
    Optional<String> name = dsnSecret();
    return name.isPresent()
        && cluster
            .secret(
                new ObjectId(proposal.id().namespace(), name.get()),
                opaqueDsnSecret().isPresent() ? Map.of() : broughtSecrets)
            .fold(
                secret -> secret.filter(found -> !found.hasFilled(REPLICATION_USER)).isPresent(),
                gap -> false);
  }

  /** The name of 1.6's DSN Secret, if the input makes it in a way that shows no values. */
  Optional<String> opaqueDsnSecret() {
    return dsnSecret().filter(name -> broughtSecrets.get(name) instanceof Fact.Unknown);
  }

  private Optional<String> dsnSecret() {
    return proposal.security().dsnSecret().map(Located::value);
  }
}
