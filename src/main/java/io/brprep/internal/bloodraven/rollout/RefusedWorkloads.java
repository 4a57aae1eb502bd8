package io.brprep.internal.bloodraven.rollout;

import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.SiteFault;
import io.brprep.internal.bloodraven.group.SiteNames;
import io.brprep.internal.bloodraven.group.Status;
import java.util.Optional;
import java.util.Set;

/** The sites whose Deployments the operator leaves alone, whether they follow or are active. */
final class RefusedWorkloads {
  private final Optional<String> message;
  private final Set<String> sites;

  RefusedWorkloads(Group stored) {
    message = stored.status().flatMap(Status::selectorMismatch);
    sites = message.map(text -> Set.copyOf(SiteNames.in(text, stored))).orElse(Set.of());
  }

  Optional<SiteFault> fault(String site) {
    return Optional.of(site).filter(sites::contains).map(SiteFault.Kind.WORKLOAD_REFUSED::of);
  }

  /** Whether the operator refuses to update a workload, and does not say whose. */
  boolean isUnattributed() {
    return sites.isEmpty() && message.isPresent();
  }
}
