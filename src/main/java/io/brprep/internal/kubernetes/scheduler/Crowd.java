package io.brprep.internal.kubernetes.scheduler;

import io.brprep.internal.kubernetes.objects.Node;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;

/** Rivals that close a whole domain to a pod by being in it, however much room its nodes have. */
final class Crowd {
  /** No node has this label, so under it each node is a domain by itself. */
  static final String PER_NODE = "";

  private final Reason reason;
  private final String topologyKey;
  private final ToLongFunction<Node> toClose;
  private final List<Mover> rivals;
  private final Set<String> reachable = new HashSet<>();

  /** The function says how many rivals close a node's domain; none, if it is closed already. */
  Crowd(Reason reason, String topologyKey, ToLongFunction<Node> toClose, List<Mover> rivals) {
    this.reason = reason;
    this.topologyKey = topologyKey;
    this.toClose = toClose;
    this.rivals = rivals;
    rivals.stream()
        .map(Mover::reach)
        .distinct()
        .flatMap(NodeSet::stream)
        .forEach(node -> reachable.add(domainOf(node)));
  }

  /** Rivals of which one is enough to close a domain. */
  static Crowd exclusive(Reason reason, String topologyKey, List<Mover> rivals) {
    return new Crowd(reason, topologyKey, node -> 1, rivals);
  }

  Reason reason() {
    return reason;
  }

  List<Mover> rivals() {
    return rivals;
  }

  boolean leavesOpen(Node node) {
    return toClose.applyAsLong(node) > 0;
  }

  boolean isExclusiveOn(List<Node> nodes) {
    return nodes.stream().allMatch(node -> toClose.applyAsLong(node) <= 1);
  }

  boolean isPerNodeIn(Scene scene) {
    return topologyKey.equals(PER_NODE) || scene.sharedDomains(topologyKey).isEmpty();
  }

  /**
   * At most how much of these nodes' worth so many of the rivals can take away: as many domains as
   * they can close if they pick the easiest, each counted as if it were among the most valuable.
   */
  double mostTaken(List<Node> nodes, ToDoubleFunction<Node> worth, long available) {
    Map<String, Double> worthOfDomain = new HashMap<>();
    List<Long> efforts = new ArrayList<>();
    for (Node node : nodes) {
      String domain = domainOf(node);
      long effort = toClose.applyAsLong(node);
      if (reachable.contains(domain) && effort <= available) {
        if (!worthOfDomain.containsKey(domain)) {
          efforts.add(effort);
        }
        worthOfDomain.merge(domain, worth.applyAsDouble(node), Double::sum);
      }
    }
    efforts.sort(Comparator.naturalOrder());
    int closed = 0;
    for (long left = available; closed < efforts.size() && efforts.get(closed) <= left; ) {
      left -= efforts.get(closed++);
    }
    return worthOfDomain.values().stream()
        .sorted(Comparator.reverseOrder())
        .limit(closed)
        .mapToDouble(Double::doubleValue)
        .sum();
  }

  /** A label's value holds no slash, so a node without the label shares no domain. */
  private String domainOf(Node node) {
    String value = node.labels().get(topologyKey);
    return value == null ? "/" + node.name() : value;
  }
}
