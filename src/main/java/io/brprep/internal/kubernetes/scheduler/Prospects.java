package io.brprep.internal.kubernetes.scheduler;

import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.Pod;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Every constraint of one pod, asked of every node. */
final class Prospects {
  private final Pod pod;
  private final HostPorts ports;
  private final AntiAffinity antiAffinity;
  private final Affinity affinity;
  private final List<Supply> supplies;

  /** Zones before nodes, so that each constraint divides what the one before has left. */
  private final List<TopologySpread> spreads;

  private final Map<Reason, Integer> refusals = new LinkedHashMap<>();
  private Optional<Reason> doubt = Optional.empty();
  private final NodeSet reach;

  /** The nodes that take the pod, affinity and spread aside: arrivals can also help with those. */
  private final NodeSet open;

  /** The others are the pods that arrive beside this one. */
  Prospects(Pod pod, Scene scene, List<Pod> others) {
    this.pod = pod;
    ports = new HostPorts(pod, scene);
    antiAffinity = AntiAffinity.of(pod, scene);
    affinity = new Affinity(pod, scene, others);
    spreads =
        pod.scheduling().spread().stream()
            .map(spread -> new TopologySpread(pod, spread, scene, others))
            .sorted(Comparator.comparingInt(TopologySpread::domains))
            .toList();
    var requests = new ResourceRequests(pod, scene);
    var volumes = new Volumes(pod, scene);
    supplies = Stream.concat(requests.supplies().stream(), volumes.supplies().stream()).toList();
    List<Constraint> fixed =
        List.of(
            new NodeSelection(pod),
            new NodeState(pod),
            new Taints(pod),
            requests,
            ports,
            antiAffinity,
            volumes,
            new Unmodelled(pod));
    List<Constraint> shifting = new ArrayList<>(spreads);
    shifting.add(affinity);

    open = NodeSet.none(scene);
    reach = NodeSet.none(scene);
    for (Node node : scene.nodesMatching(pod.scheduling().nodeSelector())) {
      Fit alone = ask(fixed, node, Fit.yes());
      Fit fit = ask(shifting, node, alone);
      if (fit instanceof Fit.DoesNotFit refusal) {
        refusals.merge(refusal.reason(), 1, Integer::sum);
        continue;
      }
      reach.add(node);
      if (alone instanceof Fit.Fits) {
        open.add(node);
      }
      if (fit instanceof Fit.CannotTell unsure && doubt.isEmpty()) {
        doubt = Optional.of(unsure.reason());
      }
    }
  }

  Pod pod() {
    return pod;
  }

  List<Supply> supplies() {
    return supplies;
  }

  NodeSet reach() {
    return reach;
  }

  NodeSet open() {
    return open;
  }

  Map<Reason, Integer> refusals() {
    return refusals;
  }

  /** Why the first node that may take the pod is not known to. */
  Optional<Reason> doubt() {
    return doubt;
  }

  /** Every constraint, once these pods and no others have arrived. */
  Constraint after(List<Seat> arrived) {
    List<Constraint> constraints = new ArrayList<>(List.of(affinity));
    supplies.forEach(supply -> constraints.add(supply.after(arrived, pod)));
    contested().forEach(constraint -> constraints.add(constraint.after(arrived)));
    return node -> ask(constraints, node, fitAlone(node));
  }

  /** The best node that surely takes the pod after these others or, with none, one that may. */
  Optional<Node> bestAfter(List<Seat> arrived, Comparator<Node> preference) {
    Constraint now = after(arrived);
    Optional<Node> best = Optional.empty();
    for (Node node : open.stream().toList()) {
      if ((best.isEmpty() || preference.compare(node, best.get()) > 0)
          && now.on(node) instanceof Fit.Fits) {
        best = Optional.of(node);
      }
    }
    return best.or(
        () -> reach.stream().filter(node -> !(now.on(node) instanceof Fit.DoesNotFit)).findFirst());
  }

  /** Whether the pod's rules make it matter where this rival goes, room aside. */
  boolean heeds(Pod rival) {
    return contested().anyMatch(constraint -> constraint.heeds(rival));
  }

  /** All that the pod's rules see in a node before any rival arrives, room aside. */
  List<Object> viewOf(Node node) {
    List<Object> view = new ArrayList<>(List.of(fitAlone(node), affinity.on(node)));
    spreads.forEach(spread -> view.add(spread.countAround(node)));
    return view;
  }

  /** What may cost the pod its last node; empty if it keeps one, whatever the rivals do. */
  Optional<Reason> threatFrom(List<Mover> rivals) {
    // Each rival spoils at most one node, and on a large cluster that alone decides it.
    if (open.size() > rivals.size()
        && Locality.isLocal(pod)
        && rivals.stream().allMatch(rival -> antiAffinity.keysApartFrom(rival.pod()).isEmpty())) {
      return Optional.empty();
    }
    // The contest at each index leaves the spread constraints before that index aside.
    List<Contest> contests = new ArrayList<>();
    List<Crowd> crowds = exclusions(rivals);
    contests.add(new Contest(pod, open, supplies, rivals, crowds));
    for (int index = spreads.size() - 1; index >= 0; index--) {
      crowds.add(spreads.get(index).crowd(rivals));
      contests.add(0, new Contest(pod, open, supplies, rivals, crowds));
    }
    if (affinity.holds(open.stream().toList(), rivals, nodes -> keepsOne(nodes, contests, 0))) {
      return Optional.empty();
    }
    return Optional.of(contests.get(0).threat().or(() -> doubt).orElseThrow());
  }

  private Stream<Constraint.Contested> contested() {
    return Stream.concat(Stream.of(ports, antiAffinity), spreads.stream());
  }

  private Fit fitAlone(Node node) {
    if (open.contains(node)) {
      return Fit.yes();
    }
    return reach.contains(node)
        ? new Fit.CannotTell(doubt.orElseThrow())
        : Fit.no(Reason.Kind.NOT_SELECTED, "");
  }

  private boolean keepsOne(List<Node> nodes, List<Contest> contests, int index) {
    return contests.get(index).keepsOneOf(nodes)
        || (index < spreads.size()
            && spreads
                .get(index)
                .holdsByDomain(
                    nodes,
                    domain -> keepsOne(domain, contests, index + 1),
                    contests.get(index + 1)));
  }

  /** The rivals that the pod cannot share a node or a domain with. */
  private List<Crowd> exclusions(List<Mover> rivals) {
    Map<Reason, List<Mover>> byPort = new LinkedHashMap<>();
    Map<String, List<Mover>> byKey = new TreeMap<>();
    for (Mover rival : rivals) {
      ports
          .clashWith(rival.pod())
          .ifPresent(port -> byPort.computeIfAbsent(port, unused -> new ArrayList<>()).add(rival));
      for (String key : antiAffinity.keysApartFrom(rival.pod())) {
        byKey.computeIfAbsent(key, unused -> new ArrayList<>()).add(rival);
      }
    }
    List<Crowd> crowds = new ArrayList<>();
    byPort.forEach((port, some) -> crowds.add(Crowd.exclusive(port, Crowd.PER_NODE, some)));
    byKey.forEach(
        (key, some) ->
            crowds.add(Crowd.exclusive(new Reason(Reason.Kind.ANTI_AFFINITY, key), key, some)));
    return crowds;
  }

  private static Fit ask(List<Constraint> constraints, Node node, Fit soFar) {
    Fit fit = soFar;
    for (int i = 0; i < constraints.size() && !(fit instanceof Fit.DoesNotFit); i++) {
      fit = fit.and(constraints.get(i).on(node));
    }
    return fit;
  }
}
