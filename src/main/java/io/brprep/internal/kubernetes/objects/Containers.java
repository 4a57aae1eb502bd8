package io.brprep.internal.kubernetes.objects;

import java.util.List;
import java.util.Map;

/**
 * What a pod takes up on its node.
 *
 * @param all init containers in the order in which they start
 * @param podLevel requests for the pod as a whole, which replace those of its containers
 * @param requests what the scheduler counts, the pod's own slot included
 */
public record Containers(List<Container> all, Load podLevel, Load overhead, Load requests) {
  private static final Load ONE_POD = new Load(Map.of(Load.PODS, 1L));

  /** When a container runs. */
  public enum Phase {
    INIT,
    /** An init container that keeps running. */
    SIDECAR,
    MAIN
  }

  /** One container. */
  public record Container(String name, Phase phase, Load requests, List<HostPort> ports) {}

  /**
   * A port of the node.
   *
   * @param address empty for every address
   */
  public record HostPort(String address, String protocol, long number) {}

  /**
   * Counts as the scheduler does: sidecars run beside the containers and beside each later init
   * container, the larger of the two phases counts, and the overhead comes on top.
   */
  public static Containers of(List<Container> all, Load podLevel, Load overhead) {
    Load sidecars = Load.NONE;
    Load starting = Load.NONE;
    Load main = Load.NONE;
    for (Container container : all) {
      switch (container.phase) {
        case INIT -> starting = starting.max(sidecars.plus(container.requests));
        case SIDECAR -> sidecars = sidecars.plus(container.requests);
        case MAIN -> main = main.plus(container.requests);
      }
    }
    Load total = main.plus(sidecars).max(starting).overriddenBy(podLevel);
    return new Containers(all, podLevel, overhead, total.plus(overhead).plus(ONE_POD));
  }

  /** The ports that stay taken while the pod runs. */
  public List<HostPort> hostPorts() {
    return all.stream()
        .filter(container -> container.phase != Phase.INIT)
        .flatMap(container -> container.ports.stream())
        .toList();
  }
}
