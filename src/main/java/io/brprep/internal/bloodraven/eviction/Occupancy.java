package io.brprep.internal.bloodraven.eviction;

import io.brprep.internal.bloodraven.view.WorkloadView;
import io.brprep.internal.core.Fact;
import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.Pod;
import io.brprep.internal.kubernetes.scheduler.Scene;
import io.brprep.internal.kubernetes.scheduler.Seat;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The nodes and their pods: as they were read, but for what earlier waves are to change. */
final class Occupancy {
  private final WorkloadView read;
  private final Map<String, Node> changedNodes = new HashMap<>();
  private final Map<String, List<Pod>> changedPods = new LinkedHashMap<>();
  private final Set<ObjectId> noLongerWaiting = new HashSet<>();

  Occupancy(WorkloadView read) {
    this.read = read;
  }

  /** For what no wave changes, such as the nodes' labels and the volumes. */
  WorkloadView asRead() {
    return read;
  }

  Node now(Node asRead) {
    return changedNodes.getOrDefault(asRead.name(), asRead);
  }

  /** Those of the named nodes that exist. */
  Fact<List<Node>> nodes(Collection<String> names) {
    return Fact.all(names.stream().map(read::node).toList())
        .map(found -> found.stream().flatMap(Optional::stream).map(this::now).toList());
  }

  Fact<List<Node>> allNodes() {
    if (changedNodes.isEmpty()) {
      return read.allNodes();
    }
    return read.allNodes().map(nodes -> nodes.stream().map(this::now).toList());
  }

  Fact<List<Pod>> podsOn(Collection<String> nodes) {
    List<Pod> changed = new ArrayList<>();
    nodes.forEach(node -> changed.addAll(changedPods.getOrDefault(node, List.of())));
    return read.podsOn(nodes.stream().filter(node -> !changedPods.containsKey(node)).toList())
        .map(pods -> Stream.concat(pods.stream(), changed.stream()).toList());
  }

  /** Those that wait for a node included. */
  Fact<List<Pod>> allPods() {
    if (changedPods.isEmpty()) {
      return read.allPods();
    }
    return read.allPods()
        .map(
            pods ->
                Stream.concat(
                        pods.stream().filter(this::isWhereItWasRead),
                        changedPods.values().stream().flatMap(List::stream))
                    .toList());
  }

  /** Whether the pod was read as waiting, and an earlier wave has let it in somewhere. */
  boolean hasFoundANode(Pod pod) {
    return pod.node().isEmpty() && noLongerWaiting.contains(pod.id());
  }

  private boolean isWhereItWasRead(Pod pod) {
    return pod.node().isPresent()
        ? !changedPods.containsKey(pod.node().get())
        : !hasFoundANode(pod);
  }

  /** Takes the scene's nodes and residents for the truth, with these pods added. */
  void settle(Scene scene, List<Seat> seats) {
    for (Node node : scene.nodes()) {
      changedNodes.put(node.name(), node);
      changedPods.put(node.name(), new ArrayList<>(scene.residentsOf(node)));
    }
    for (Seat seat : seats) {
      noLongerWaiting.add(seat.pod().id());
      changedPods
          .computeIfAbsent(seat.node().name(), unused -> new ArrayList<>())
          .add(seat.pod().boundTo(seat.node()));
    }
  }
}
