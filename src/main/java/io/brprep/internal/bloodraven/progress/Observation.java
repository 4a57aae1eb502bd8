package io.brprep.internal.bloodraven.progress;

import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.SiteDeployment;
import io.brprep.internal.bloodraven.group.SitePod;
import io.brprep.internal.bloodraven.rollout.Blocker;
import java.util.List;
import java.util.Optional;

/**
 * A group and its sites' objects at one moment.
 *
 * @param stored empty if there is no such group
 * @param leaseHolds those of applications, which the group's status does not show
 */
public record Observation(
    Optional<Stored> stored,
    List<SiteDeployment> deployments,
    List<SitePod> pods,
    List<Blocker> leaseHolds) {
  public Observation(
      Optional<Stored> stored, List<SiteDeployment> deployments, List<SitePod> pods) {
    this(stored, deployments, pods, List.of());
  }

  public Observation heldBy(List<Blocker> leases) {
    return new Observation(stored, deployments, pods, leases);
  }

  /** The group, with the digest of its defaulted spec. */
  public record Stored(Group group, String specDigest) {}

  Optional<SiteDeployment> deployment(String site) {
    return deployments.stream().filter(each -> each.site().equals(site)).findFirst();
  }

  /** Whether the site has a Ready pod of its Deployment's present template. */
  boolean isUp(String site) {
    return deployment(site)
        .filter(SiteDeployment::rolledOut)
        .filter(
            deployment ->
                pods.stream()
                    .anyMatch(
                        pod ->
                            pod.site().equals(site)
                                && pod.ready()
                                && pod.hash().equals(deployment.hash())))
        .isPresent();
  }
}
