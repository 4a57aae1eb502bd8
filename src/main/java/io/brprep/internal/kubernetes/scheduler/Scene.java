package io.brprep.internal.kubernetes.scheduler;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.Multimaps;
import io.brprep.internal.kubernetes.objects.Load;
import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.Pod;
import io.brprep.internal.kubernetes.objects.Storage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;

/** Nodes as they will be, the pods that stay on them, and the pods that look for one. */
public final class Scene {
  private final List<Node> nodes;
  private final ImmutableListMultimap<String, Pod> residents;
  private final List<Arrival> arrivals;
  private final Storage storage;
  private final Map<String, Integer> indexes = new HashMap<>();
  private final Map<String, Load> free = new HashMap<>();
  private final Map<String, Set<String>> sharedDomains = new HashMap<>();
  private final Map<Map<String, String>, List<Node>> bySelector = new HashMap<>();
  private final Supplier<List<Seat>> seated = Suppliers.memoize(this::findResidents);
  private final Supplier<List<Seat>> repellers = Suppliers.memoize(this::findRepellers);

  /** Each resident has a node. */
  public Scene(List<Node> nodes, List<Pod> residents, List<Arrival> arrivals, Storage storage) {
    this.nodes = nodes;
    this.residents = Multimaps.index(residents, pod -> pod.node().orElseThrow());
    this.arrivals = arrivals;
    this.storage = storage;
    nodes.forEach(node -> indexes.put(node.name(), indexes.size()));
  }

  public List<Node> nodes() {
    return nodes;
  }

  /** Many pods share a selector, and it often leaves few of the nodes. */
  List<Node> nodesMatching(Map<String, String> selector) {
    return bySelector.computeIfAbsent(
        selector, unused -> nodes.stream().filter(node -> node.matches(selector)).toList());
  }

  int indexOf(Node node) {
    return Objects.requireNonNull(indexes.get(node.name()));
  }

  public List<Pod> residentsOf(Node node) {
    return residents.get(node.name());
  }

  List<Seat> residents() {
    return seated.get();
  }

  /** The residents that have an anti-affinity. */
  List<Seat> repellers() {
    return repellers.get();
  }

  /** The values of a topology key that more than one node has. */
  Set<String> sharedDomains(String key) {
    return sharedDomains.computeIfAbsent(key, this::findSharedDomains);
  }

  List<Arrival> arrivals() {
    return arrivals;
  }

  Storage storage() {
    return storage;
  }

  /** What the residents leave. */
  Load freeOn(Node node) {
    return free.computeIfAbsent(
        node.name(),
        unused ->
            residentsOf(node).stream().map(Pod::requests).reduce(node.allocatable(), Load::minus));
  }

  private List<Seat> findResidents() {
    List<Seat> all = new ArrayList<>();
    nodes.forEach(node -> residentsOf(node).forEach(pod -> all.add(new Seat(pod, node))));
    return all;
  }

  private List<Seat> findRepellers() {
    return residents().stream()
        .filter(seat -> !seat.pod().scheduling().antiAffinity().isEmpty())
        .toList();
  }

  private Set<String> findSharedDomains(String key) {
    Set<String> seen = new HashSet<>();
    Set<String> shared = new HashSet<>();
    for (Node node : nodes) {
      String value = node.labels().get(key);
      if (value != null && !seen.add(value)) {
        shared.add(value);
      }
    }
    return shared;
  }
}
