package io.brprep.internal.kubernetes.scheduler;

import io.brprep.internal.kubernetes.objects.Containers;
import io.brprep.internal.kubernetes.objects.Load;
import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.Pod;
import io.brprep.internal.kubernetes.objects.Scheduling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Says whether kube-scheduler will place a scene's pods. It does not play out one order: the real
 * scheduler's order and its choice among nodes cannot be foreseen, so it argues about all of them.
 */
public final class Scheduler {
  private final Scene scene;
  private final List<Mover> movers = new ArrayList<>();
  private final Map<Likeness, Prospects> prospects = new HashMap<>();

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
      Prospects its =
          prospects.computeIfAbsent(
              Likeness.of(arrival.pod()),
              unused -> new Prospects(arrival.pod(), scene, without(pods, movers.size())));
      movers.add(new Mover(arrival.pod(), arrival.need(), its.reach()));
    }
  }

  /** The result's room is that on the nodes of the measured pods. */
  public static Placement place(Scene scene, Predicate<Pod> measured) {
    return new Scheduler(scene).placement(measured);
  }

  /** Whether the pod may run on the node at all, room and other pods aside. */
  public static boolean admits(Node node, Pod pod) {
    return Stream.of(new NodeSelection(pod), new NodeState(pod), new Taints(pod))
        .allMatch(constraint -> constraint.on(node) instanceof Fit.Fits);
  }

  private Placement placement(Predicate<Pod> measured) {
    List<Trouble> troubles = new ArrayList<>();
    Map<Likeness, Optional<Function<Pod, Trouble>>> verdicts = new HashMap<>();
    NodeSet usable = NodeSet.none(scene);
    for (int index = 0; index < movers.size(); index++) {
      Pod pod = movers.get(index).pod();
      if (movers.get(index).need() == Arrival.Need.MUST_BE_PLACED) {
        Likeness likeness = Likeness.of(pod);
        Prospects its = Objects.requireNonNull(prospects.get(likeness));
        int which = index;
        verdicts
            .computeIfAbsent(likeness, unused -> judge(which, its))
            .ifPresent(trouble -> troubles.add(trouble.apply(pod)));
        if (measured.test(pod)) {
          usable.addAll(its.open());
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
  private Optional<Function<Pod, Trouble>> judge(int index, Prospects its) {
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
    return Optional.of(
        pod ->
            inDoubt || !threat.get().kind().isContested()
                ? new Trouble.InDoubt(pod, threat.get())
                : new Trouble.DependsOnOrder(pod, threat.get()));
  }

  private static <T> List<T> without(List<T> all, int index) {
    return IntStream.range(0, all.size()).filter(i -> i != index).mapToObj(all::get).toList();
  }
}
