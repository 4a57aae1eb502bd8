package io.brprep.internal.bloodraven.eviction;

import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.Pod;
import java.util.List;
import java.util.Optional;

/**
 * One way in which a group's change can go, with nothing left open.
 *
 * @param sites those that get a new pod, in the order in which they do
 * @param demoted the site whose nodes are tainted
 * @param primary the site that is writable afterwards; if it is empty, every taint stays as it is
 */
record GroupMove(
    Disruption disruption,
    List<SiteRestart> sites,
    Optional<String> demoted,
    Optional<String> primary) {

  TaintMoves taintMoves() {
    return new TaintMoves(disruption.before(), disruption.after());
  }

  /** The site whose nodes lose the taint. */
  Optional<Site> promoted() {
    return demoted.isPresent() ? primary.flatMap(disruption.after()::site) : Optional.empty();
  }

  /** The nodes as they are once the move is over. */
  List<Node> applyTo(List<Node> nodes) {
    List<Node> tainted =
        primary.isPresent() && setsTaints() ? taintMoves().nodesUnder(primary.get(), nodes) : nodes;
    return tainted.stream().map(this::takenOutOfService).toList();
  }

  /** Whether the site restarts only when the evicted pods look for nodes too. */
  boolean restartsLast(SiteRestart site) {
    return disruption.emptiesNodes()
        || (!restartsAtOnce() && demoted.equals(Optional.of(site.site().name())));
  }

  boolean restartsAtOnce() {
    return disruption.after().strategy().isRecreate();
  }

  /** A pod that tolerates the taint for a time keeps its room that long. */
  boolean letsLinger(Pod pod) {
    Node.Taint taint = disruption.after().readOnlyTaint();
    return pod.scheduling().tolerates(taint)
        && !pod.scheduling().withstands(taint)
        && pod.node().filter(disruption.drainedNodes()::contains).isEmpty();
  }

  /** The operator leaves its taints alone in a drain that touches none of the group's sites. */
  private boolean setsTaints() {
    return demoted.isPresent() || !sites.isEmpty() || taintMoves().widens();
  }

  private Node takenOutOfService(Node node) {
    if (disruption.drainedNodes().contains(node.name())) {
      return node.asCordoned();
    }
    return disruption.loses(node) ? node.asUnreachable() : node;
  }
}
