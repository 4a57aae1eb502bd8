package io.brprep.internal.kubernetes.scheduler;

import io.brprep.internal.kubernetes.objects.Containers.HostPort;
import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.Pod;
import io.brprep.internal.kubernetes.objects.Scheduling.PodTerm;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Proves that some of the pods that depend on the same nodes are left over, in every order. */
final class Shortage {
  private final Pod pod;
  private final Scene scene;
  private final List<Node> nodes;

  /** The pod, and all others that need one of its nodes. */
  private final List<Pod> confined;

  Shortage(Mover mover, List<Mover> all) {
    pod = mover.pod();
    scene = mover.reach().scene();
    nodes = mover.reach().stream().toList();
    confined =
        all.stream()
            .filter(each -> each.need() != Arrival.Need.COMPETES && each.reach().size() > 0)
            .filter(each -> each.reach().isWithin(mover.reach()))
            .map(Mover::pod)
            .toList();
  }

  /** What there is too little of. */
  Optional<Reason> find() {
    for (String resource : pod.requests().amounts().keySet()) {
      if (lacks(resource)) {
        return Optional.of(new Reason(Reason.Kind.RESOURCE, resource));
      }
    }
    for (HostPort port : pod.containers().hostPorts()) {
      if (count(each -> each.containers().hostPorts().contains(port)) > nodes.size()) {
        return Optional.of(new Reason(Reason.Kind.HOST_PORT, Long.toString(port.number())));
      }
    }
    return pod.scheduling().antiAffinity().stream()
        .filter(this::lacksDomains)
        .map(term -> new Reason(Reason.Kind.ANTI_AFFINITY, term.topologyKey()))
        .findFirst();
  }

  /** Either the sum is too large, or the pods of at least this size are too many. */
  private boolean lacks(String resource) {
    Pod strongest =
        confined.stream().max(Comparator.comparingLong(Preemption::reachOf)).orElse(pod);
    var requests = new ResourceRequests(strongest, scene);
    long size = pod.requests().get(resource);
    double room = 0;
    double places = 0;
    for (Node node : nodes) {
      long free = requests.roomByPreempting(node, resource);
      room += (double) free;
      places += (double) Math.floorDiv(free, size);
    }
    return confined.stream().mapToDouble(each -> (double) each.requests().get(resource)).sum()
            > room
        || (double) count(each -> each.requests().get(resource) >= size) > places;
  }

  private boolean lacksDomains(PodTerm term) {
    String key = term.topologyKey();
    if (!nodes.stream().allMatch(node -> node.labels().containsKey(key))) {
      return false;
    }
    long apart =
        count(
            each ->
                each.scheduling().antiAffinity().contains(term)
                    && Match.of(term, each) == Match.YES);
    return apart > nodes.stream().map(node -> node.labels().get(key)).distinct().count();
  }

  private long count(Predicate<Pod> which) {
    return confined.stream().filter(which).count();
  }
}
