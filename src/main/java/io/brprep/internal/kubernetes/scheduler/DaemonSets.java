package io.brprep.internal.kubernetes.scheduler;

import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.NodeTerm;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.Pod;
import io.brprep.internal.kubernetes.objects.Scheduling;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Infers the DaemonSets from their pods, since reading them would take another right. */
public final class DaemonSets {
  private DaemonSets() {}

  /**
   * The pods that DaemonSets may start on nodes whose taint is lifted. A DaemonSet's own node
   * affinity does not show in its pods, so it is taken to have none.
   *
   * @param pods all of the cluster's, before any is evicted
   */
  public static List<Pod> returningTo(Collection<Node> nodes, List<Pod> pods) {
    Map<ObjectId, Pod> examples = new TreeMap<>();
    Set<Map.Entry<ObjectId, Optional<String>>> running = new HashSet<>();
    for (Pod pod : pods) {
      if (pod.owner().kind() == Pod.Owner.Kind.DAEMON_SET) {
        var daemonSet = new ObjectId(pod.id().namespace(), pod.owner().name());
        examples.putIfAbsent(daemonSet, pod);
        running.add(Map.entry(daemonSet, pod.node()));
      }
    }
    List<Pod> returning = new ArrayList<>();
    for (Node node : nodes) {
      examples.forEach(
          (daemonSet, example) -> {
            if (!running.contains(Map.entry(daemonSet, Optional.of(node.name())))) {
              returning.add(copyFor(node, daemonSet, example));
            }
          });
    }
    return returning;
  }

  private static Pod copyFor(Node node, ObjectId daemonSet, Pod example) {
    Scheduling rules = example.scheduling();
    return new Pod(
        daemonSet,
        Optional.empty(),
        example.labels(),
        example.owner(),
        example.containers(),
        rules.withNodes(rules.nodeSelector(), List.of(NodeTerm.naming(node))));
  }
}
