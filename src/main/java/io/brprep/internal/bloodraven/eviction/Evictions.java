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
        .map(
            found ->
                new Evictions(
                    List.copyOf(nodes),
                    found.stream()
                        .filter(pod -> !pod.scheduling().withstands(taint))
                        .sorted(Comparator.comparing(Pod::id))
                        .toList(),
                    List.of()));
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
