package io.brprep.internal.bloodraven.eviction;

import io.brprep.internal.bloodraven.view.WorkloadView;
import io.brprep.internal.core.Fact;
import io.brprep.internal.kubernetes.objects.Budget;
import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.Pod;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Who loses their place when nodes are tainted: those of a demoted site, and any that an edit adds
 * to a follower's.
 *
 * @param budgets the disruption budgets that cover those pods, which a taint ignores
 */
public record Evictions(List<String> nodes, List<Pod> pods, List<ObjectId> budgets) {
  /** Budgets are left out: they decide nothing, and may be unreadable where pods are not. */
  static Fact<Evictions> from(Collection<String> nodes, Node.Taint taint, WorkloadView cluster) {
    return cluster
        .podsOn(nodes)
        .map(found -> new Evictions(List.copyOf(nodes), evictedBy(taint, found), List.of()));
  }

  /** Those of a node's pods that the taint evicts, in the order of their names. */
  static List<Pod> evictedBy(Node.Taint taint, List<Pod> pods) {
    return running(pods).filter(pod -> !pod.scheduling().withstands(taint)).toList();
  }

  /** The same for a drain, which leaves the pods that belong to the node. */
  static List<Pod> evictedByDrain(List<Pod> pods) {
    return running(pods).filter(pod -> !pod.belongsToNode()).toList();
  }

  private static Stream<Pod> running(List<Pod> pods) {
    return pods.stream().filter(pod -> !pod.isTerminating()).sorted(Comparator.comparing(Pod::id));
  }

  public Evictions coveredBy(Map<String, List<Budget>> budgetsByNamespace) {
    return new Evictions(
        nodes,
        pods,
        pods.stream()
            .flatMap(
                pod ->
                    budgetsByNamespace.getOrDefault(pod.id().namespace(), List.of()).stream()
                        .filter(budget -> budget.covers(pod)))
            .map(Budget::id)
            .distinct()
            .sorted()
            .toList());
  }

  public List<String> podNames() {
    return pods.stream().map(pod -> pod.id().toString()).toList();
  }

  public List<String> budgetNames() {
    return budgets.stream().map(ObjectId::toString).toList();
  }
}
