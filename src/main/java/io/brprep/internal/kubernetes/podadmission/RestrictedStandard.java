package io.brprep.internal.kubernetes.podadmission;

import io.brprep.internal.kubernetes.podadmission.Violation.Control;
import java.util.Optional;
import java.util.Set;

/** The controls that the Pod Security level restricted adds to those of baseline. */
final class RestrictedStandard {
  private static final Set<String> VOLUME_TYPES =
      Set.of(
          "configMap",
          "csi",
          "downwardAPI",
          "emptyDir",
          "ephemeral",
          "image",
          "persistentVolumeClaim",
          "projected",
          "secret");

  private RestrictedStandard() {}

  static void check(PodSpec pod, int minorVersion, Violations violations) {
    violations.inVolumes(Control.VOLUME_TYPES, type -> !VOLUME_TYPES.contains(type));
    violations.inAnyContext(Control.NON_ROOT, context -> !context.runAsNonRoot().orElse(true));
    if (pod.security().runAsNonRoot().isEmpty()) {
      violations.inContainers(
          Control.NON_ROOT, container -> container.security().runAsNonRoot().isEmpty());
    }
    if (minorVersion >= 8) {
      violations.inContainers(
          Control.ESCALATION, container -> !container.security().forbidsEscalation());
    }
    if (minorVersion >= 19 && pod.security().seccomp().isEmpty()) {
      violations.inContainers(
          Control.SECCOMP, container -> container.security().seccomp().isEmpty());
    }
    if (minorVersion >= 22) {
      violations.inContainers(Control.DROP_ALL, container -> !dropsAll(container.security()));
    }
    if (minorVersion >= 23) {
      violations.inAnyContext(
          Control.ROOT_USER, context -> context.runAsUser().equals(Optional.of(0L)));
    }
  }

  private static boolean dropsAll(SecurityContext context) {
    return context.droppedCapabilities().contains("ALL")
        && context.addedCapabilities().stream().allMatch("NET_BIND_SERVICE"::equals);
  }
}
