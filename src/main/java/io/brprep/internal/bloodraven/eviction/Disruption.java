package io.brprep.internal.bloodraven.eviction;

import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Status;
import io.brprep.internal.kubernetes.objects.Node;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What an operation does to the pods and nodes around a group.
 *
 * @param restarted the sites whose pods are replaced
 * @param demoted the site whose nodes are tainted; under Recreate, the one whose nodes may be
 * @param primaries the sites of which one is writable afterwards; none if that is not known
 * @param drainedNodes the nodes that are cordoned and emptied, in order
 * @param lostZone the zone whose nodes are gone
 */
public record Disruption(
    Group before,
    Group after,
    List<String> restarted,
    Optional<String> demoted,
    List<String> primaries,
    Set<String> drainedNodes,
    Optional<String> lostZone) {

  /** Whether some nodes lose their pods whatever those tolerate. */
  public boolean emptiesNodes() {
    return !drainedNodes.isEmpty() || lostZone.isPresent();
  }

  boolean loses(Node node) {
    return lostZone.isPresent() && lostZone.get().equals(node.labels().get(Node.ZONE_LABEL));
  }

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
