package io.brprep.internal.bloodraven.rollout;

import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.bloodraven.group.SiteFault;
import io.brprep.internal.bloodraven.group.SiteStatus;
import java.util.Optional;

/**
 * One site that runs now and stays, as the operator sees it.
 *
 * @param drifted whether its pod differs from what the spec asks for
 * @param passedOver why the operator neither restarts nor promotes it
 * @param barred why it may not be promoted, although it restarts
 */
public record SiteState(
    String name,
    Site.Role role,
    SiteStatus.State state,
    boolean drifted,
    Optional<SiteFault> passedOver,
    Optional<SiteFault> barred) {

  Optional<SiteFault> unpromotable() {
    return role == Site.Role.CANDIDATE
        ? passedOver.or(() -> barred)
        : Optional.of(SiteFault.Kind.NOT_A_CANDIDATE.of(name));
  }

  boolean isDown() {
    return state == SiteStatus.State.UNREACHABLE;
  }

  /** Recreate has no health gate, so only this keeps it from a site. */
  boolean isRefused() {
    return passedOver.filter(fault -> fault.kind() == SiteFault.Kind.WORKLOAD_REFUSED).isPresent();
  }

  SiteState upToDate() {
    return new SiteState(name, role, state, false, passedOver, barred);
  }

  SiteState in(SiteStatus.State next) {
    return new SiteState(name, role, next, drifted, passedOver, barred);
  }

  /** As it will be once a restart that is under way has ended. */
  SiteState recovered() {
    return new SiteState(name, role, SiteStatus.State.READ_ONLY, drifted, Optional.empty(), barred);
  }
}
