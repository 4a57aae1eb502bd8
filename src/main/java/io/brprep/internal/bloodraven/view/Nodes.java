package io.brprep.internal.bloodraven.view;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.kubernetes.objects.Node;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The nodes that were read, indexed by label so that a fleet's selectors cost little. They need not
 * be all that the cluster has. They do include every node that a site's taintNodeSelector matches,
 * and at least one in each site's zone if there is one.
 */
public final class Nodes {
  private final List<Node> all;
  private final Optional<Set<String>> wholeZones;
  private final Map<String, Node> byName = new HashMap<>();
  private final ListMultimap<Map.Entry<String, String>, Node> byLabel = ArrayListMultimap.create();

  private Nodes(Collection<Node> nodes, Optional<Set<String>> wholeZones) {
    this.wholeZones = wholeZones;
    all = nodes.stream().sorted(Comparator.comparing(Node::name)).toList();
    for (Node node : all) {
      byName.put(node.name(), node);
      node.labels().forEach((key, value) -> byLabel.put(Map.entry(key, value), node));
    }
  }

  public static Nodes whole(Collection<Node> nodes) {
    return new Nodes(nodes, Optional.empty());
  }

  /** Some of the cluster's nodes, among them all that are in these zones. */
  public static Nodes some(Collection<Node> nodes, Set<String> wholeZones) {
    return new Nodes(nodes, Optional.of(Set.copyOf(wholeZones)));
  }

  public boolean hasAllOf(String zone) {
    return wholeZones.map(zones -> zones.contains(zone)).orElse(true);
  }

  /** All that were read, by name. */
  public List<Node> all() {
    return all;
  }

  public Optional<Node> named(String name) {
    return Optional.ofNullable(byName.get(name));
  }

  /** The nodes that have every label, by name. */
  public Stream<Node> matching(Map<String, String> selector) {
    return selector.entrySet().stream()
        .map(label -> byLabel.get(Map.entry(label.getKey(), label.getValue())))
        .min(Comparator.comparingInt(List::size))
        .orElse(all)
        .stream()
        .filter(node -> node.matches(selector));
  }

  public Stream<Node> inZone(String zone) {
    return matching(Map.of(Node.ZONE_LABEL, zone));
  }

  /** The names of the nodes that are tainted while these sites are not writable, in order. */
  public Set<String> taintedFor(Stream<Site> sites) {
    return sites
        .flatMap(site -> site.taintSelector().stream())
        .flatMap(selector -> matching(selector.value()))
        .map(Node::name)
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
