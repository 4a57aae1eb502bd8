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

  /** One pod of each DaemonSet. */
  public static List<Pod> examples(List<Pod> pods) {
    Map<ObjectId, Pod> examples = new TreeMap<>();
    pods.stream()
        .filter(DaemonSets::isLivePod)
        .forEach(pod -> examples.putIfAbsent(ownerOf(pod), pod));
    return List.copyOf(examples.values());
  }

  /**
   * The pods that DaemonSets may start on nodes whose taint is lifted. A DaemonSet's own node
   * affinity does not show in its pods, so it is taken to have none.
   *
   * @param pods before any is evicted: those on the nodes, and at least one of each DaemonSet
   */
  public static List<Pod> returningTo(Collection<Node> nodes, List<Pod> pods) {
    Set<Map.Entry<ObjectId, Optional<String>>> running = new HashSet<>();
    pods.stream()
        .filter(DaemonSets::isLivePod)
        .forEach(pod -> running.add(Map.entry(ownerOf(pod), pod.node())));
    List<Pod> returning = new ArrayList<>();
    for (Pod example : examples(pods)) {
      for (Node node : nodes) {
        if (node.matches(example.scheduling().nodeSelector())
            && !running.contains(Map.entry(ownerOf(example), Optional.of(node.name())))) {
          returning.add(copyFor(node, example));
        }
      }
    }
    return returning;
  }

  private static boolean isLivePod(Pod pod) {
    return pod.owner().kind() == Pod.Owner.Kind.DAEMON_SET && !pod.isTerminating();
  }

  private static ObjectId ownerOf(Pod pod) {
    return new ObjectId(pod.id().namespace(), pod.owner().name());
  }

  private static Pod copyFor(Node node, Pod example) {
    Scheduling rules = example.scheduling();
    return new Pod(
        ownerOf(example),
        Optional.empty(),
        example.labels(),
        example.owner(),
        example.containers(),
        rules.withNodes(rules.nodeSelector(), List.of(NodeTerm.naming(node.name()))));
  }
}
