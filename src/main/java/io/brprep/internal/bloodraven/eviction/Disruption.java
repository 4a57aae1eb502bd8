package io.brprep.internal.bloodraven.eviction;

import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Status;
import java.util.List;
import java.util.Optional;

/**
 * What an operation does to the pods and nodes around a group.
 *
 * @param restarted the sites whose pods are replaced
 * @param demoted the site whose nodes are tainted; under Recreate, the one whose nodes may be
 * @param primaries the sites of which one is writable afterwards; none if that is not known
 * @param drainedNode the node that is cordoned and emptied
 */
public record Disruption(
    Group before,
    Group after,
    List<String> restarted,
    Optional<String> demoted,
    List<String> primaries,
    Optional<String> drainedNode) {

  /** Whether an edit takes the active site's candidacy away, which fences it. */
  public boolean fencesPrimary() {
    return before
        .status()
        .flatMap(Status::activeSite)
        .flatMap(after::site)
        .filter(site -> !site.isCandidate())
        .isPresent();
  }
}
