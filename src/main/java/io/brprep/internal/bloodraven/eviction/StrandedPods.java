package io.brprep.internal.bloodraven.eviction;

import io.brprep.internal.core.Fact;
import io.brprep.internal.kubernetes.scheduler.Placement;
import io.brprep.internal.kubernetes.scheduler.Reason;
import io.brprep.internal.kubernetes.scheduler.Scheduler;
import io.brprep.internal.kubernetes.scheduler.Trouble;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Finds the evicted pods that are not sure of a node, reading no further than it must:
 *
 * <ol>
 *   <li>The nodes of the new active site are tried. Most often they will do.
 *   <li>Then the nodes that the pods select. If all of those refuse a pod, so does the cluster.
 *   <li>Then the whole cluster.
 * </ol>
 *
 * One order that fits is enough to rule the finding out, so a part of the cluster can do that.
 */
final class StrandedPods {
  /** No other node would settle these. */
  private static final Set<Reason.Kind> DOUBTS_OF_THE_POD =
      EnumSet.of(Reason.Kind.UNMODELLED, Reason.Kind.UNREAD, Reason.Kind.VOLUME_UNBOUND);

  private final JointMove move;

  StrandedPods(JointMove move) {
    this.move = move;
  }

  Fact<List<Trouble>> find() {
    if (move.replacements().isEmpty()) {
      return Fact.known(List.of());
    }
    return (move.isLocal() ? move.nearest() : move.withAllInSight()).flatMap(this::onNearest);
  }

  private Fact<List<Trouble>> onNearest(JointMove.Area nearest) {
    return on(nearest)
        .flatMap(
            troubles ->
                troubles.stream().allMatch(StrandedPods::isTheSameEverywhere)
                    ? Fact.known(troubles)
                    : move.widened(nearest, move.replacements()).flatMap(this::onSelected));
  }

  private Fact<List<Trouble>> onSelected(JointMove.Area selected) {
    Predicate<Trouble> isFinal =
        trouble ->
            isTheSameEverywhere(trouble)
                || (selected.hasAllSelected() && trouble instanceof Trouble.NoNode);
    return on(selected)
        .flatMap(
            troubles -> troubles.stream().allMatch(isFinal) ? Fact.known(troubles) : everywhere());
  }

  private Fact<List<Trouble>> on(JointMove.Area area) {
    return move.orderOn(area, List.of()).map(this::place).map(this::ofEvicted);
  }

  private Fact<List<Trouble>> everywhere() {
    return move.orderEverywhere()
        .map(this::place)
        .flatMap(move::withSiteVolumes)
        .map(this::ofEvicted);
  }

  private Placement place(PlacementOrder order) {
    return Scheduler.place(move.lastScene(order), pod -> false);
  }

  private List<Trouble> ofEvicted(Placement placement) {
    return placement.troubles().stream()
        .filter(trouble -> move.evicted().contains(trouble.pod()))
        .toList();
  }

  private static boolean isTheSameEverywhere(Trouble trouble) {
    return trouble instanceof Trouble.InDoubt doubt
        && DOUBTS_OF_THE_POD.contains(doubt.reason().kind());
  }
}
