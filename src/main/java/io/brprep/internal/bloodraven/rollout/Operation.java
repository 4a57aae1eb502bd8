package io.brprep.internal.bloodraven.rollout;

import java.time.Duration;
import java.util.Optional;
import java.util.Set;

/** What is asked of the operator, or done to its group. */
public sealed interface Operation {
  /** The spec is stored, and the sites that drift restart. */
  record Update() implements Operation {}

  /** A planned failover. Without its own limit for the wait, the group's applies. */
  record Failover(String site, Optional<Duration> maxLagWait) implements Operation {}

  /** A Secret gets new contents. */
  record Rotate(String secret) implements Operation {}

  /**
   * A node is drained.
   *
   * @param sites those whose MySQL is on it
   * @param hostsCache whether one of the group's Dragonfly pods is on it
   */
  record Drain(String node, Set<String> sites, boolean hostsCache) implements Operation {
    public boolean touchesGroup() {
      return hostsCache || !sites.isEmpty();
    }
  }

  /** The group is deleted. */
  record Delete() implements Operation {}

  /** A follower is wiped, and the primary is cloned into it. */
  record Reclone(String site) implements Operation {}

  /** A follower's master key is replaced. */
  record RotateKeyring(String site) implements Operation {}
}
