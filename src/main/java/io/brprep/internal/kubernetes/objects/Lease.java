package io.brprep.internal.kubernetes.objects;

import java.time.Instant;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;

/**
 * A Lease, by which an application's deployment can hold a group's updates.
 *
 * @param owner the name of the object that owns it, or empty
 * @param expires empty if it does not say
 */
public record Lease(ObjectId id, String owner, Set<String> labelValues, Optional<Instant> expires) {
  private static final String KIND = "failover-hold";
  private static final Set<String> ENDED = Set.of("released", "revoked", "expired");

  /** The operator shortens a long name, so the owner and the labels identify a hold too. */
  public boolean holds(ObjectId group, Instant now) {
    boolean forGroup =
        id.name().startsWith("bloodraven-deploy-" + group.name() + "-" + KIND + "-")
            || (owner.equals(group.name()) && labelValues.contains(KIND));
    return forGroup
        && Collections.disjoint(labelValues, ENDED)
        && expires.map(now::isBefore).orElse(true);
  }
}
