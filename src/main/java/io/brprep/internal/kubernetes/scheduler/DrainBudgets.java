package io.brprep.internal.kubernetes.scheduler;

import io.brprep.internal.kubernetes.objects.Budget;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.Pod;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Which pods the API server will not let a drain evict. A budget that allows one disruption at a
 * time only slows a drain down, as long as each evicted pod comes back.
 */
public final class DrainBudgets {
  private DrainBudgets() {}

  /** Why some pods stay on a drained node. */
  public enum Cause {
    /** The API server evicts no pod that more than one budget covers. */
    SEVERAL_BUDGETS,
    NO_DISRUPTION_ALLOWED,
    /** The pods that go first may use up the budget and never come back. */
    BUDGET_USED_UP
  }

  /** Pods that are held for one cause, by the same budgets. */
  public record Block(Cause cause, List<ObjectId> budgets, List<Pod> pods) {}

  /**
   * The blocks, in the order of the pods.
   *
   * @param drained the pods that the drain asks to evict
   * @param neverReturns whether a pod will have no replacement that runs
   */
  public static List<Block> blocks(
      List<Pod> drained,
      Map<String, List<Budget>> budgetsByNamespace,
      Predicate<Pod> neverReturns) {
    Map<List<Budget>, List<Pod>> byBudgets = new LinkedHashMap<>();
    for (Pod pod : drained) {
      List<Budget> covering =
          budgetsByNamespace.getOrDefault(pod.id().namespace(), List.of()).stream()
              .filter(budget -> budget.covers(pod))
              .toList();
      if (!mayGoFreely(pod, covering)) {
        byBudgets.computeIfAbsent(covering, unused -> new ArrayList<>()).add(pod);
      }
    }
    List<Block> blocks = new ArrayList<>();
    byBudgets.forEach(
        (budgets, pods) -> {
          List<ObjectId> names = budgets.stream().map(Budget::id).sorted().toList();
          cause(budgets, pods, neverReturns)
              .ifPresent(cause -> blocks.add(new Block(cause, names, pods)));
        });
    return blocks;
  }

  private static boolean mayGoFreely(Pod pod, List<Budget> covering) {
    return switch (pod.state()) {
      case PENDING, TERMINATING -> true;
      case UNREADY ->
          covering.isEmpty() || (covering.size() == 1 && covering.get(0).releasesUnready());
      case READY -> covering.isEmpty();
    };
  }

  private static Optional<Cause> cause(
      List<Budget> budgets, List<Pod> pods, Predicate<Pod> neverReturns) {
    if (budgets.size() > 1) {
      return Optional.of(Cause.SEVERAL_BUDGETS);
    }
    long allowed = budgets.get(0).disruptionsAllowed();
    if (allowed <= 0) {
      return Optional.of(Cause.NO_DISRUPTION_ALLOWED);
    }
    return pods.size() > allowed && pods.stream().filter(neverReturns).count() >= allowed
        ? Optional.of(Cause.BUDGET_USED_UP)
        : Optional.empty();
  }
}
