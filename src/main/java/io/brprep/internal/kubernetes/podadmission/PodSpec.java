package io.brprep.internal.kubernetes.podadmission;

import io.brprep.internal.core.Fact;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What admission reads of a pod, or of a template for one.
 *
 * @param containers init containers in the order in which they start
 * @param appArmorAnnotations the profile of each container that is given one by an annotation
 * @param volumes the type of each, such as {@code emptyDir}, by name
 * @param hostNamespaces those of hostNetwork, hostPID and hostIPC that are on
 * @param hasRangeDefaults whether a LimitRange has filled in any of its requests and limits
 * @param unmodelled the fields that it has, that admission reads, and that brprep does not model
 */
public record PodSpec(
    List<ContainerSpec> containers,
    SecurityContext security,
    Map<String, String> appArmorAnnotations,
    Map<String, String> volumes,
    List<String> hostNamespaces,
    QuotaTraits quotaTraits,
    boolean hasRangeDefaults,
    List<String> unmodelled) {

  /**
   * What only a quota reads.
   *
   * @param priorityClass unknown for a pod that may yet be given the cluster's default class
   * @param hasDeadline whether activeDeadlineSeconds is set
   * @param overhead what its RuntimeClass adds
   */
  public record QuotaTraits(
      Fact<Optional<String>> priorityClass,
      boolean hasDeadline,
      boolean hasCrossNamespaceAffinity,
      ResourceList overhead) {}

  public Optional<ContainerSpec> container(String name) {
    return containers.stream().filter(container -> container.name().equals(name)).findFirst();
  }

  public PodSpec withContainers(List<ContainerSpec> others) {
    return new PodSpec(
        others,
        security,
        appArmorAnnotations,
        volumes,
        hostNamespaces,
        quotaTraits,
        hasRangeDefaults,
        unmodelled);
  }

  /**
   * The size of the pod as a whole, without its overhead. Sidecars run beside the containers and
   * beside each later init container, and the larger of the two phases counts.
   */
  Size size() {
    Size sidecars = Size.NONE;
    Size starting = Size.NONE;
    Size main = Size.NONE;
    for (ContainerSpec container : containers) {
      switch (container.phase()) {
        case INIT -> starting = starting.max(sidecars.plus(container.size()));
        case SIDECAR -> sidecars = sidecars.plus(container.size());
        case MAIN -> main = main.plus(container.size());
      }
    }
    return main.plus(sidecars).max(starting);
  }
}
