package io.brprep.internal.bloodraven.eviction;

import io.brprep.internal.bloodraven.view.ClusterView;
import io.brprep.internal.core.Fact;
import io.brprep.internal.kubernetes.objects.Node;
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
 * The cluster as one wave after another leaves it. Whether a wave fits is proved for every order,
 * as for a gate. Where its pods then stay is a likely guess, which is enough: the next wave's gate
 * measures the cluster afresh.
 *
 * <p>A fleet has a hundred waves, so each is tried on its own nodes first, and on the whole cluster
 * only if those will not do.
 */
public final class Forecast {
  private final Occupancy cluster;
  private final Fact<Outsiders> outsiders;

  /** The waves that were tried since the cluster last changed. */
  private final Map<List<Displacement>, Fact<List<Attempt>>> tried = new HashMap<>();

  /**
   * The pods that matter to a wave wherever they are.
   *
   * @param rivals the pods that wait for a node, and one of each DaemonSet
   * @param repellers those that keep other pods out of a zone, or any domain wider than a node
   */
  private record Outsiders(List<Pod> rivals, List<Pod> repellers) {
    static Outsiders among(List<Pod> pods) {
      Stream<Pod> waiting = pods.stream().filter(pod -> pod.node().isEmpty());
      return new Outsiders(
          Stream.concat(waiting.map(Locality::asRivalAnywhere), DaemonSets.examples(pods).stream())
              .toList(),
          pods.stream().filter(Locality::repelsFromAfar).toList());
    }
  }

  private record Attempt(JointMove move, PlacementOrder order, boolean fits) {}

  public Forecast(ClusterView view) {
    cluster = new Occupancy(view.workloads());
    Fact<List<Node>> nodes = cluster.allNodes();
    outsiders = cluster.allPods().flatMap(pods -> nodes.map(known -> Outsiders.among(pods)));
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
    return outsiders.flatMap(
        known -> {
          if (!isLocal(move, known)) {
            return everywhere(move);
          }
          List<Pod> rivals =
              known.rivals().stream()
                  .filter(pod -> pod.node().isPresent() || cluster.isWhereItWasRead(pod))
                  .toList();
          return move.ownNodes().flatMap(own -> outwardsFrom(own, move, rivals));
        });
  }

  private Fact<Attempt> outwardsFrom(JointMove.Area own, JointMove move, List<Pod> rivals) {
    Supplier<Fact<Attempt>> wider =
        () ->
            move.widened(own, move.arrivals())
                .flatMap(area -> withSiteVolumes(move, move.orderOn(area, rivals)));
    Fact<Attempt> nearest =
        move.orderOn(own, rivals)
            .map(order -> new Attempt(move, order, move.place(order).troubles().isEmpty()));
    return unlessItFits(unlessItFits(nearest, wider), () -> everywhere(move));
  }

  private static Fact<Attempt> everywhere(JointMove move) {
    return withSiteVolumes(move, move.orderEverywhere());
  }

  private static Fact<Attempt> withSiteVolumes(JointMove move, Fact<PlacementOrder> order) {
    return order.flatMap(
        known ->
            move.withSiteVolumes(move.place(known))
                .map(placement -> new Attempt(move, known, placement.troubles().isEmpty())));
  }

  private static Fact<Attempt> unlessItFits(Fact<Attempt> attempt, Supplier<Fact<Attempt>> next) {
    return attempt.flatMap(known -> known.fits() ? attempt : next.get());
  }

  private static boolean isLocal(JointMove move, Outsiders outsiders) {
    for (Pod pod : move.arrivals()) {
      if (!Locality.isLocal(pod)
          || outsiders.repellers().stream().anyMatch(each -> Locality.repelsFromAfar(each, pod))) {
        return false;
      }
    }
    return true;
  }
}
