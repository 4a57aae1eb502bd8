package io.brprep.internal.bloodraven.pods;

import io.brprep.internal.kubernetes.podadmission.ContainerSpec;
import io.brprep.internal.kubernetes.podadmission.PodSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What admission did to a template when it made the pod that runs. A webhook will do so again. A
 * LimitRange may have changed since, so its defaults are not carried over.
 */
record Mutations(PodSpec template, PodSpec running) {

  /** The pod that another template is expected to give. */
  PodSpec applyTo(PodSpec next) {
    List<ContainerSpec> containers = new ArrayList<>();
    next.containers().forEach(container -> containers.add(applyTo(container)));
    running.containers().stream()
        .filter(
            injected ->
                template.container(injected.name()).isEmpty()
                    && next.container(injected.name()).isEmpty())
        .forEach(containers::add);
    return new PodSpec(
        containers,
        next.security().equals(template.security()) ? running.security() : next.security(),
        next.appArmorAnnotations(),
        running.volumes(),
        running.hostNamespaces(),
        running.quotaTraits(),
        false,
        running.unmodelled());
  }

  private ContainerSpec applyTo(ContainerSpec next) {
    Optional<ContainerSpec> before = template.container(next.name());
    Optional<ContainerSpec> after = running.container(next.name());
    if (before.isEmpty() || after.isEmpty()) {
      return next;
    }
    ContainerSpec mutated = next;
    if (next.security().equals(before.get().security())) {
      mutated = mutated.withSecurity(after.get().security());
    }
    if (next.size().equals(before.get().size()) && !running.hasRangeDefaults()) {
      mutated = mutated.withSize(next.size().withDefaults(after.get().size()));
    }
    return mutated;
  }
}
