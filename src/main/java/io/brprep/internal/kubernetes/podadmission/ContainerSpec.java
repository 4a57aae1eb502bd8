package io.brprep.internal.kubernetes.podadmission;

import io.brprep.internal.kubernetes.objects.Containers;
import java.util.List;

/**
 * What admission reads of a container.
 *
 * @param probesAnotherHost whether a probe or a lifecycle hook names a host
 */
public record ContainerSpec(
    String name,
    Containers.Phase phase,
    Size size,
    SecurityContext security,
    List<Containers.HostPort> hostPorts,
    boolean probesAnotherHost) {

  /** A container that has no host port, and probes only itself. */
  public static ContainerSpec plain(
      String name, Containers.Phase phase, Size size, SecurityContext security) {
    return new ContainerSpec(name, phase, size, security, List.of(), false);
  }

  public ContainerSpec withSize(Size other) {
    return new ContainerSpec(name, phase, other, security, hostPorts, probesAnotherHost);
  }

  public ContainerSpec withSecurity(SecurityContext other) {
    return new ContainerSpec(name, phase, size, other, hostPorts, probesAnotherHost);
  }
}
