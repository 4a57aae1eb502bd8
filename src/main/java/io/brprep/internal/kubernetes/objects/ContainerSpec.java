package io.brprep.internal.kubernetes.objects;

import io.brprep.internal.kubernetes.values.Quantity;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A container as a group declares it.
 *
 * @param requests an absent one equals its limit, as in Kubernetes
 */
public record ContainerSpec(
    String name,
    Containers.Phase phase,
    Load requests,
    Load limits,
    List<Containers.HostPort> ports) {

  public static ContainerSpec of(
      String name, Containers.Phase phase, Compute resources, List<Containers.HostPort> ports) {
    Map<String, Quantity> requests = new HashMap<>(resources.limits());
    requests.putAll(resources.requests());
    return new ContainerSpec(name, phase, Load.of(requests), Load.of(resources.limits()), ports);
  }
}
