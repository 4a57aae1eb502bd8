package io.brprep.internal.bloodraven.view;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.brprep.internal.kubernetes.objects.Node;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Nodes, indexed by label so that a fleet's selectors cost little. Lists are in order of name. */
final class Nodes {
  private final List<Node> all;
  private final Map<String, Node> byName = new HashMap<>();
  private final ListMultimap<Map.Entry<String, String>, Node> byLabel = ArrayListMultimap.create();

  Nodes(Collection<Node> nodes) {
    all = nodes.stream().sorted(Comparator.comparing(Node::name)).toList();
    for (Node node : all) {
      byName.put(node.name(), node);
      node.labels().forEach((key, value) -> byLabel.put(Map.entry(key, value), node));
    }
  }

  List<Node> all() {
    return all;
  }

  Optional<Node> named(String name) {
    return Optional.ofNullable(byName.get(name));
  }

  /** The nodes that have every label. */
  List<Node> matching(Map<String, String> selector) {
    return withRarestOf(selector).stream().filter(node -> node.matches(selector)).toList();
  }

  List<Node> inZone(String zone) {
    return withRarestOf(Map.of(Node.ZONE_LABEL, zone));
  }

  private List<Node> withRarestOf(Map<String, String> labels) {
    return labels.entrySet().stream()
        .map(label -> byLabel.get(Map.entry(label.getKey(), label.getValue())))
        .min(Comparator.comparingInt(List::size))
        .orElse(all);
  }
}
