package io.brprep.internal.kubernetes.podadmission;

import com.google.common.collect.ImmutableSortedMap;
import io.brprep.internal.core.Fact;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.objects.Containers;
import io.brprep.internal.kubernetes.objects.decode.PodSpecs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reduces pods, templates and containers to what admission reads. */
public final class PodSpecReader {
  private static final String APP_ARMOR = "container.apparmor.security.beta.kubernetes.io/";
  private static final List<String> HANDLERS =
      List.of(
          "livenessProbe",
          "readinessProbe",
          "startupProbe",
          "lifecycle.postStart",
          "lifecycle.preStop");

  private PodSpecReader() {}

  /** Reads a pod or a pod template: an object with {@code metadata} and {@code spec}. */
  public static PodSpec pod(Cursor pod) {
    Cursor spec = pod.field("spec");
    return new PodSpec(
        containers(spec.field("initContainers"), spec.field("containers")),
        SecurityContext.from(spec.field("securityContext")),
        appArmorAnnotations(pod.get("metadata.annotations")),
        volumes(spec.field("volumes")),
        Stream.of("hostNetwork", "hostPID", "hostIPC")
            .filter(field -> spec.field(field).isTrue())
            .toList(),
        new PodSpec.QuotaTraits(
            Fact.known(spec.field("priorityClassName").text()),
            spec.has("activeDeadlineSeconds"),
            hasCrossNamespaceAffinity(spec.field("affinity")),
            ResourceList.from(spec.field("overhead"))),
        pod.get("metadata.annotations").field("kubernetes.io/limit-ranger").exists(),
        unmodelled(spec));
  }

  /** Reads a list of init containers and a list of ordinary ones. */
  public static List<ContainerSpec> containers(Cursor init, Cursor main) {
    List<ContainerSpec> all = new ArrayList<>();
    for (Cursor container : init.items()) {
      all.add(container(container, PodSpecs.phaseOfInit(container)));
    }
    main.items().forEach(container -> all.add(container(container, Containers.Phase.MAIN)));
    return List.copyOf(all);
  }

  /** The profiles that a pod's annotations give, by container. */
  public static Map<String, String> appArmorAnnotations(Cursor annotations) {
    Map<String, String> profiles = new HashMap<>();
    annotations
        .textMap()
        .forEach(
            (key, profile) -> {
              if (key.startsWith(APP_ARMOR)) {
                profiles.put(key.substring(APP_ARMOR.length()), profile);
              }
            });
    return ImmutableSortedMap.copyOf(profiles);
  }

  private static ContainerSpec container(Cursor container, Containers.Phase phase) {
    return new ContainerSpec(
        container.field("name").textOrEmpty(),
        phase,
        Size.from(container.field("resources")),
        SecurityContext.from(container.field("securityContext")),
        PodSpecs.hostPorts(container),
        HANDLERS.stream().map(container::get).anyMatch(PodSpecReader::namesHost));
  }

  private static boolean namesHost(Cursor handler) {
    return handler.get("httpGet.host").text().isPresent()
        || handler.get("tcpSocket.host").text().isPresent();
  }

  /** A volume's type is its one field beside the name. Without any, it is an emptyDir. */
  private static Map<String, String> volumes(Cursor volumes) {
    Map<String, String> types = new HashMap<>();
    for (Cursor volume : volumes.items()) {
      types.put(
          volume.field("name").textOrEmpty(),
          volume.fields().keySet().stream()
              .filter(field -> !field.equals("name"))
              .findFirst()
              .orElse("emptyDir"));
    }
    return ImmutableSortedMap.copyOf(types);
  }

  private static boolean hasCrossNamespaceAffinity(Cursor affinity) {
    List<Cursor> terms = new ArrayList<>();
    for (Cursor kind : List.of(affinity.field("podAffinity"), affinity.field("podAntiAffinity"))) {
      terms.addAll(kind.field("requiredDuringSchedulingIgnoredDuringExecution").items());
      kind.field("preferredDuringSchedulingIgnoredDuringExecution")
          .items()
          .forEach(weighted -> terms.add(weighted.field("podAffinityTerm")));
    }
    return terms.stream()
        .anyMatch(
            term -> term.has("namespaceSelector") || !term.field("namespaces").items().isEmpty());
  }

  private static List<String> unmodelled(Cursor spec) {
    List<String> fields = new ArrayList<>();
    if (!spec.field("resources").node().isEmpty()) {
      fields.add("resources for the pod as a whole");
    }
    if (spec.field("hostUsers").isFalse()) {
      fields.add("hostUsers: false");
    }
    if (spec.get("os.name").is("windows")) {
      fields.add("os: windows");
    }
    return List.copyOf(fields);
  }
}
