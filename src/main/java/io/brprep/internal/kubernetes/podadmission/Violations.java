package io.brprep.internal.kubernetes.podadmission;

import com.google.common.collect.Maps;
import io.brprep.internal.kubernetes.podadmission.Violation.Control;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Collects the controls of the Pod Security Standards that one pod breaks. */
final class Violations {
  private static final String THE_POD = "the pod";

  private final PodSpec pod;
  private final Map<Control, Set<String>> culprits = new EnumMap<>(Control.class);

  Violations(PodSpec pod) {
    this.pod = pod;
  }

  void add(Control control, Stream<String> names) {
    names.forEach(
        name -> culprits.computeIfAbsent(control, unused -> new LinkedHashSet<>()).add(name));
  }

  void inContainers(Control control, Predicate<ContainerSpec> breaks) {
    add(control, pod.containers().stream().filter(breaks).map(ContainerSpec::name));
  }

  /** For a field that is forbidden in the pod's context, even if every container overrides it. */
  void inAnyContext(Control control, Predicate<SecurityContext> breaks) {
    if (breaks.test(pod.security())) {
      add(control, Stream.of(THE_POD));
    }
    inContainers(control, container -> breaks.test(container.security()));
  }

  void inVolumes(Control control, Predicate<String> isForbiddenType) {
    add(control, Maps.filterValues(pod.volumes(), isForbiddenType::test).keySet().stream());
  }

  List<Violation> found() {
    return culprits.entrySet().stream()
        .map(entry -> new Violation(entry.getKey(), List.copyOf(entry.getValue())))
        .toList();
  }
}
