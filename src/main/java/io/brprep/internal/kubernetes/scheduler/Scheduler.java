package io.brprep.internal.kubernetes.scheduler;

import com.google.common.math.LongMath;
import io.brprep.internal.kubernetes.objects.Containers;
import io.brprep.internal.kubernetes.objects.Load;
import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.Pod;
import io.brprep.internal.kubernetes.objects.Scheduling;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Says whether kube-scheduler will place a scene's pods. The real scheduler's order and its choice
 * among nodes cannot be foreseen, so the answer must hold for all of them. For each kind of pod:
 *
 * <ol>
 *   <li>{@link Prospects} asks every constraint of every node. There may be no node at all.
 *   <li>{@link Contest} tries to prove by counting that the other pods cannot take all its nodes.
 *   <li>{@link Shortage} tries to prove by counting that some pod is left over.
 *   <li>{@link PlayOut} tries every order, if there are few enough that differ.
 * </ol>
 */
public final class Scheduler {
  private final Scene scene;
  private final List<Mover> movers = new ArrayList<>();
  private final Map<Likeness, Replicas> kinds = new LinkedHashMap<>();
  private final Map<Rivalry, PlayOut> played = new HashMap<>();

  /** Replicas that are alike in all this have the same prospects, which are worked out once. */
  private record Likeness(
      String namespace,
      Map<String, String> labels,
      Containers containers,
      Scheduling scheduling,
      Optional<String> volumesAttachedTo) {
    static Likeness of(Pod pod) {
      return new Likeness(
          pod.id().namespace(),
          pod.labels(),
          pod.containers(),
          pod.scheduling(),
          pod.scheduling().claims().isEmpty() ? Optional.empty() : pod.node());
    }
  }

  private Scheduler(Scene scene) {
    this.scene = scene;
    List<Pod> pods = scene.arrivals().stream().map(Arrival::pod).toList();
    for (Arrival arrival : scene.arrivals()) {
      Replicas kind =
          kinds.computeIfAbsent(
              Likeness.of(arrival.pod()),
              unused ->
                  new Replicas(new Prospects(arrival.pod(), scene, without(pods, movers.size()))));
      movers.add(kind.add(arrival));
    }
  }

  /** The result's room is that on the nodes of the measured pods. */
  public static Placement place(Scene scene, Predicate<Pod> measured) {
    return new Scheduler(scene).placement(measured);
  }

  /**
   * One way in which the scene may end: each pod in turn takes the node with the most free memory
   * among those that do not refuse it. A pod that finds none is left out.
   */
  public static List<Seat> likelyEnding(Scene scene) {
    var scheduler = new Scheduler(scene);
    List<Seat> seats = new ArrayList<>();
    Map<String, Long> taken = new HashMap<>();
    Comparator<Node> byRoom =
        Comparator.comparingLong(
            node -> scene.freeOn(node).get(Load.MEMORY) - taken.getOrDefault(node.name(), 0L));
    for (Arrival arrival : scene.arrivals()) {
      Pod pod = arrival.pod();
      Optional<Node> best = scheduler.kindOf(pod).prospects().bestAfter(seats, byRoom);
      if (best.isPresent()) {
        seats.add(new Seat(pod, best.get()));
        taken.merge(best.get().name(), pod.requests().get(Load.MEMORY), LongMath::saturatedAdd);
      }
    }
    return seats;
  }

  /** Whether the pod may run on the node at all, room and other pods aside. */
  public static boolean admits(Node node, Pod pod) {
    return Stream.of(new NodeSelection(pod), new NodeState(pod), new Taints(pod))
        .allMatch(constraint -> constraint.on(node) instanceof Fit.Fits);
  }

  private Placement placement(Predicate<Pod> measured) {
    List<Trouble> troubles = new ArrayList<>();
    Map<Replicas, Optional<Function<Pod, Trouble>>> verdicts = new HashMap<>();
    NodeSet usable = NodeSet.none(scene);
    for (int index = 0; index < movers.size(); index++) {
      Pod pod = movers.get(index).pod();
      if (movers.get(index).need() == Arrival.Need.MUST_BE_PLACED) {
        Replicas kind = kindOf(pod);
        int which = index;
        verdicts
            .computeIfAbsent(kind, unused -> judge(which, kind))
            .ifPresent(trouble -> troubles.add(trouble.apply(pod)));
        if (measured.test(pod)) {
          usable.addAll(kind.prospects().open());
        }
      }
    }
    Load left = usable.stream().map(scene::freeOn).reduce(Load.NONE, Load::plus);
    for (Mover mover : movers) {
      if (mover.reach().overlaps(usable)) {
        left = left.minus(mover.pod().requests());
      }
    }
    return new Placement(troubles, usable.size(), left);
  }

  /** The trouble of this mover and of those that are like it. */
  private Optional<Function<Pod, Trouble>> judge(int index, Replicas kind) {
    Prospects its = kind.prospects();
    if (its.reach().size() == 0) {
      return Optional.of(pod -> new Trouble.NoNode(pod, its.refusals()));
    }
    boolean inDoubt = its.open().size() == 0;
    Optional<Reason> threat = inDoubt ? its.doubt() : its.threatFrom(without(movers, index));
    if (threat.isEmpty()) {
      return Optional.empty();
    }
    Optional<Reason> shortage = new Shortage(movers.get(index), movers).find();
    if (shortage.isPresent()) {
      return Optional.of(pod -> new Trouble.Outnumbered(pod, shortage.get()));
    }
    if (inDoubt || !threat.get().kind().isContested()) {
      return Optional.of(pod -> new Trouble.InDoubt(pod, threat.get()));
    }
    return switch (playOut(kind)) {
      case ALWAYS_FITS -> Optional.empty();
      case NEVER_FITS -> Optional.of(pod -> new Trouble.Outnumbered(pod, threat.get()));
      case UNDECIDED -> Optional.of(pod -> new Trouble.DependsOnOrder(pod, threat.get()));
    };
  }

  private PlayOut.Verdict playOut(Replicas kind) {
    return Rivalry.around(kind, kinds.values())
        .map(rivalry -> played.computeIfAbsent(rivalry, PlayOut::new).verdictOn(kind))
        .orElse(PlayOut.Verdict.UNDECIDED);
  }

  private Replicas kindOf(Pod pod) {
    return Objects.requireNonNull(kinds.get(Likeness.of(pod)));
  }

  private static <T> List<T> without(List<T> all, int index) {
    return IntStream.range(0, all.size()).filter(i -> i != index).mapToObj(all::get).toList();
  }
}
