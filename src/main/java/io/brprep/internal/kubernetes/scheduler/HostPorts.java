package io.brprep.internal.kubernetes.scheduler;

import io.brprep.internal.kubernetes.objects.Containers.HostPort;
import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.Pod;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Two pods on one node cannot take the same port. */
final class HostPorts implements Constraint.Contested {
  private final Pod pod;
  private final List<HostPort> wanted;
  private final Scene scene;

  HostPorts(Pod pod, Scene scene) {
    this.pod = pod;
    this.wanted = pod.containers().hostPorts();
    this.scene = scene;
  }

  @Override
  public Fit on(Node node) {
    Fit fit = Fit.yes();
    if (!wanted.isEmpty()) {
      for (Pod resident : scene.residentsOf(node)) {
        Optional<Reason> clash = clashWith(resident);
        if (clash.isPresent()) {
          fit = fit.and(Preemption.blockedBy(resident, pod, clash.get()));
        }
      }
    }
    return fit;
  }

  @Override
  public Constraint after(List<Seat> arrived) {
    Map<String, Fit> taken = new HashMap<>();
    for (Seat seat : arrived) {
      clashWith(seat.pod())
          .ifPresent(port -> taken.put(seat.node().name(), new Fit.DoesNotFit(port)));
    }
    return node -> taken.getOrDefault(node.name(), Fit.yes());
  }

  @Override
  public boolean heeds(Pod rival) {
    return clashWith(rival).isPresent();
  }

  Optional<Reason> clashWith(Pod other) {
    for (HostPort port : wanted) {
      if (other.containers().hostPorts().stream().anyMatch(taken -> clash(port, taken))) {
        return Optional.of(new Reason(Reason.Kind.HOST_PORT, Long.toString(port.number())));
      }
    }
    return Optional.empty();
  }

  private static boolean clash(HostPort one, HostPort other) {
    return one.number() == other.number()
        && one.protocol().equals(other.protocol())
        && (one.address().isEmpty()
            || other.address().isEmpty()
            || one.address().equals(other.address()));
  }
}
