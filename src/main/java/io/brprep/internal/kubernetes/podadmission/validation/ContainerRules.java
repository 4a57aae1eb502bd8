package io.brprep.internal.kubernetes.podadmission.validation;

import io.brprep.internal.core.Fact;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.podadmission.ServerVersion;
import io.brprep.internal.kubernetes.values.Names;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Validates containers as the API server validates those of a pod. */
public final class ContainerRules {
  private static final Set<String> JUDGED =
      Set.of(
          "name",
          "image",
          "imagePullPolicy",
          "command",
          "args",
          "workingDir",
          "ports",
          "env",
          "envFrom",
          "resources",
          "volumeMounts",
          "livenessProbe",
          "readinessProbe",
          "startupProbe",
          "lifecycle",
          "securityContext",
          "restartPolicy",
          "terminationMessagePath",
          "terminationMessagePolicy",
          "stdin",
          "stdinOnce",
          "tty");

  /**
   * What the rules need to know of the pod around the containers.
   *
   * @param hasVolume whether it has a volume of this name
   */
  public record Pod(
      Function<String, Fact<Boolean>> hasVolume, long gracePeriodSeconds, ServerVersion server) {}

  private ContainerRules() {}

  /** The names and ports of the two lists are held against each other, too. */
  public static void check(
      List<Cursor> initContainers, List<Cursor> containers, Pod pod, Faults faults) {
    faults.distinct(
        Stream.concat(containers.stream(), initContainers.stream())
            .map(container -> container.field("name")));
    PortRules.checkHostPorts(containers, faults);
    for (Cursor container : containers) {
      check(container, pod, faults);
      checkRestartPolicy(container.field("restartPolicy"), pod.server(), faults);
    }
    for (Cursor container : initContainers) {
      check(container, pod, faults);
      PortRules.checkHostPorts(List.of(container), faults);
      if (!container.field("restartPolicy").is("Always")) {
        checkRestartPolicy(container.field("restartPolicy"), pod.server(), faults);
        ProbeRules.forbid(container, faults);
      }
    }
  }

  private static void check(Cursor container, Pod pod, Faults faults) {
    faults.knowsOnly(container, JUDGED);
    if (container.has("name")) {
      faults.required(container.field("name"), Names::isDnsLabel, "a lower-case DNS label");
    }
    faults.required(container.field("image"), image -> true, "the name of an image");
    faults.oneOf(container.field("imagePullPolicy"), "Always", "IfNotPresent", "Never");
    faults.oneOf(container.field("terminationMessagePolicy"), "File", "FallbackToLogsOnError");
    PortRules.check(container, faults);
    EnvironmentRules.check(container, faults);
    MountRules.check(container, pod.hasVolume(), faults);
    ProbeRules.check(container, pod.gracePeriodSeconds(), faults);
    ResourceRules.check(container.field("resources"), faults);
    SecurityContextRules.check(container.field("securityContext"), faults);
  }

  private static void checkRestartPolicy(Cursor policy, ServerVersion server, Faults faults) {
    if (!policy.exists()) {
      return;
    }
    server
        .minor()
        .use(
            minor -> {
              if (minor < 34) {
                faults.refuse(
                    policy, "before Kubernetes 1.34 only an init container takes this, as Always");
              } else if (minor > 34) { // 1.34 itself takes any word
                faults.oneOf(policy, "Always", "Never", "OnFailure");
              }
            },
            gap -> faults.cannotJudge(policy.path()));
  }
}
