package io.brprep.internal.bloodraven.progress;

import static java.util.Comparator.comparing;

import io.brprep.internal.bloodraven.group.DnsEndpoint;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.SiteDeployment;
import io.brprep.internal.bloodraven.group.SitePod;
import io.brprep.internal.bloodraven.health.GroupHealth;
import io.brprep.internal.bloodraven.health.HealthSource;
import io.brprep.internal.bloodraven.health.Reason;
import io.brprep.internal.bloodraven.rollout.Blocker;
import io.brprep.internal.bloodraven.rollout.Holds;
import io.brprep.internal.core.Fact;
import io.brprep.internal.kubernetes.objects.Lease;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.Secret;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A group and the objects around it at one moment.
 *
 * @param stored empty if there is no such group
 */
public record Observation(
    Optional<Stored> stored,
    List<SiteDeployment> deployments,
    List<SitePod> pods,
    Lookups lookups) {

  /** The group, with the digest of its defaulted spec. */
  public record Stored(Group group, String specDigest, WorkMarks marks) {}

  Optional<SiteDeployment> deployment(String site) {
    return deployments.stream().filter(each -> each.site().equals(site)).findFirst();
  }

  /** The site's pod of its Deployment's present template, unless that is on its way out. */
  Optional<SitePod> currentPod(String site) {
    Optional<SiteDeployment> deployment = deployment(site);
    return pods.stream()
        .filter(pod -> pod.site().equals(site) && !pod.terminating())
        .filter(pod -> deployment.isPresent() && pod.hash().equals(deployment.get().hash()))
        .max(comparing(SitePod::ready));
  }

  /** Whether the site has a Ready pod of its Deployment's present template. */
  boolean isUp(String site) {
    return deployment(site).filter(SiteDeployment::rolledOut).isPresent()
        && currentPod(site).filter(SitePod::ready).isPresent();
  }

  /** Leases hold only an ordered update. */
  List<Blocker> leaseHolds(Group group, Instant now) {
    return group.strategy().isRecreate()
        ? List.of()
        : lookups
            .leases()
            .fold(leases -> Holds.ofLeases(group.id(), leases, now), gap -> List.of());
  }

  boolean hasPodOlderThanTheSpecOf(Group group) {
    Instant written = group.metadata().specWritten().orElse(Instant.MAX);
    return group.sitesByName().keySet().stream()
        .anyMatch(site -> currentPod(site).filter(pod -> !pod.isOlderThan(written)).isEmpty());
  }

  /**
   * The group's health, by what a watch reads. That leaves out whatever is not in its namespace.
   */
  GroupHealth health(Group group, Instant now) {
    var source =
        new HealthSource.Unread() {
          @Override
          public Fact<List<SitePod>> sitePods(ObjectId id) {
            return Fact.known(pods);
          }

          @Override
          public Fact<List<SiteDeployment>> siteDeployments(ObjectId id) {
            return Fact.known(deployments);
          }

          @Override
          public Fact<Optional<DnsEndpoint>> dnsEndpoint(ObjectId id) {
            return lookups.dnsEndpoint();
          }

          @Override
          public Fact<List<Lease>> leases(String namespace) {
            return lookups.leases();
          }

          @Override
          public Fact<Optional<Secret>> storedSecret(ObjectId id) {
            return lookups.secret(id.name()).map(found -> found.map(Lookups.StoredSecret::secret));
          }
        };
    return GroupHealth.of(group, source, now).without(Reason.Kind.OPERATOR_NOT_RUNNING);
  }
}
