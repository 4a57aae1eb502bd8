package io.brprep.internal.kubernetes.scheduler;

import io.brprep.internal.kubernetes.objects.Containers.HostPort;
import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.Pod;
import java.util.List;
import java.util.Optional;

/** Two pods on one node cannot take the same port. */
final class HostPorts implements Constraint {
  private final List<HostPort> wanted;
  private final Scene scene;

  HostPorts(Pod pod, Scene scene) {
    this.wanted = pod.containers().hostPorts();
    this.scene = scene;
  }

  @Override
  public Fit on(Node node) {
    if (wanted.isEmpty()) {
      return Fit.yes();
    }
    return scene.residentsOf(node).stream()
        .flatMap(resident -> clashWith(resident).stream())
        .findFirst()
        .<Fit>map(Fit.DoesNotFit::new)
        .orElse(Fit.yes());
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
