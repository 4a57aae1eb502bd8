package io.brprep.internal.bloodraven.eviction;

import io.brprep.internal.bloodraven.view.ClusterView;
import io.brprep.internal.core.Fact;
import io.brprep.internal.kubernetes.objects.Pod;
import io.brprep.internal.kubernetes.scheduler.DaemonSets;
import io.brprep.internal.kubernetes.scheduler.Locality;
import io.brprep.internal.kubernetes.scheduler.Scene;
import io.brprep.internal.kubernetes.scheduler.Scheduler;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The cluster as one wave after another leaves it.
 *
 * <p>The first wave is judged exactly as its gate will judge it. A later one starts from a likely
 * guess of where the earlier pods have gone, which is enough, since its own gate measures the
 * cluster afresh. A fleet has a hundred waves, so a later one is tried on its own nodes first, then
 * on more, and on the whole cluster only if those will not do.
 */
public final class Forecast {
  private final Occupancy cluster;

  /** The pods that may want any wave's nodes: those that wait, and one of each DaemonSet. */
  private final Fact<List<Pod>> outsiders;

  /** The waves that were tried since the cluster last changed. */
  private final Map<List<Displacement>, Fact<List<Attempt>>> tried = new HashMap<>();

  private boolean isFirstWave = true;

  private record Attempt(JointMove move, PlacementOrder order, boolean fits) {}

  public Forecast(ClusterView view) {
    cluster = new Occupancy(view.workloads());
    outsiders = cluster.allPods().map(Forecast::outsidersAmong);
  }

  /** Whether it is known that every pod finds a node if these groups move together next. */
  public boolean fits(List<Displacement> wave) {
    return attempts(wave).fold(all -> all.stream().allMatch(Attempt::fits), gap -> false);
  }

  /** Moves the groups. What cannot be foreseen leaves the cluster as it is. */
  public void play(List<Displacement> wave) {
    if (attempts(wave) instanceof Fact.Known<List<Attempt>> attempts) {
      Attempt likely = attempts.value().get(0);
      Scene scene = likely.move().lastScene(likely.order());
      cluster.settle(scene, Scheduler.likelyEnding(scene));
    }
    tried.clear();
    isFirstWave = false;
  }

  /** One for each way in which the wave can go. */
  private Fact<List<Attempt>> attempts(List<Displacement> wave) {
    return tried.computeIfAbsent(
        wave.stream().filter(Displacement::movesPods).toList(),
        moving ->
            new Relocation(moving, cluster)
                .possibleMoves()
                .flatMap(moves -> Fact.all(moves.stream().map(this::attempt).toList())));
  }

  private Fact<Attempt> attempt(JointMove move) {
    if (isFirstWave) {
      return everywhere(move);
    }
    JointMove likely = move.withSitesInPlace();
    Fact<JointMove.Area> own = likely.withAllInSight();
    Supplier<Fact<Attempt>> onMore =
        () ->
            own.flatMap(area -> likely.widened(area, likely.arrivals()))
                .flatMap(area -> on(area, likely));
    // Under a rule that spans nodes, a rival can do harm from any node that it selects.
    Fact<Attempt> nearby =
        likely.isLocal()
            ? unlessItFits(own.flatMap(area -> on(area, likely)), onMore)
            : onMore.get();
    return unlessItFits(nearby, () -> everywhere(move));
  }

  private Fact<Attempt> on(JointMove.Area area, JointMove move) {
    return outsiders
        .map(pods -> pods.stream().filter(pod -> !cluster.hasFoundANode(pod)).toList())
        .flatMap(rivals -> move.orderOn(area, rivals))
        .map(order -> new Attempt(move, order, move.place(order).troubles().isEmpty()));
  }

  private static Fact<Attempt> everywhere(JointMove move) {
    return move.orderEverywhere()
        .flatMap(
            order ->
                move.withSiteVolumes(move.place(order))
                    .map(placement -> new Attempt(move, order, placement.troubles().isEmpty())));
  }

  private static Fact<Attempt> unlessItFits(Fact<Attempt> attempt, Supplier<Fact<Attempt>> next) {
    return attempt.flatMap(known -> known.fits() ? attempt : next.get());
  }

  private static List<Pod> outsidersAmong(List<Pod> pods) {
    Stream<Pod> waiting = pods.stream().filter(pod -> pod.node().isEmpty());
    return Stream.concat(waiting.map(Locality::asRivalAnywhere), DaemonSets.examples(pods).stream())
        .toList();
  }
}
