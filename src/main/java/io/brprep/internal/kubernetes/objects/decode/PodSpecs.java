package io.brprep.internal.kubernetes.objects.decode;

import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.objects.Containers.Container;
import io.brprep.internal.kubernetes.objects.Containers.HostPort;
import io.brprep.internal.kubernetes.objects.Containers.Phase;
import io.brprep.internal.kubernetes.objects.Load;
import io.brprep.internal.kubernetes.objects.Requirement;
import io.brprep.internal.kubernetes.objects.Scheduling;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Converts the parts of a pod that the scheduler reads. */
public final class PodSpecs {
  private static final String REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";

  /** Volumes that restrict a pod's nodes, and have no claim that outlives the pod. */
  private static final List<String> UNMODELLED_VOLUMES =
      List.of(
          "ephemeral",
          "awsElasticBlockStore",
          "azureDisk",
          "cinder",
          "gcePersistentDisk",
          "iscsi",
          "portworxVolume",
          "rbd",
          "vsphereVolume");

  private PodSpecs() {}

  static List<Container> containers(Cursor spec, Cursor status) {
    boolean infeasible = isResizeInfeasible(status);
    List<Container> all = new ArrayList<>();
    for (Cursor init : spec.field("initContainers").items()) {
      all.add(
          container(init, phaseOfInit(init), status.field("initContainerStatuses"), infeasible));
    }
    for (Cursor main : spec.field("containers").items()) {
      all.add(container(main, Phase.MAIN, status.field("containerStatuses"), infeasible));
    }
    return all;
  }

  public static Phase phaseOfInit(Cursor container) {
    return container.field("restartPolicy").is("Always") ? Phase.SIDECAR : Phase.INIT;
  }

  static Load load(Cursor amounts) {
    return amounts.exists() ? Load.of(Amounts.quantities(amounts)) : Load.NONE;
  }

  /** Before Kubernetes 1.33, a field said so in place of the condition. */
  private static boolean isResizeInfeasible(Cursor status) {
    return status.field("resize").is("Infeasible")
        || status.field("conditions").items().stream()
            .anyMatch(
                condition ->
                    condition.field("type").is("PodResizePending")
                        && condition.field("reason").is("Infeasible"));
  }

  /**
   * While a container is resized in place, the scheduler counts the larger of its two sizes, unless
   * the kubelet has found that the new size can never fit.
   */
  private static Container container(
      Cursor container, Phase phase, Cursor statuses, boolean resizeIsInfeasible) {
    String name = container.field("name").textOrEmpty();
    Cursor requests = container.get("resources.requests");
    Load size = load(requests);
    Optional<Cursor> status = statuses.named(name).filter(each -> each.has("resources"));
    if (status.isPresent()) {
      Cursor actual = status.get().get("resources.requests");
      Cursor allocated = status.get().field("allocatedResources");
      if (!actual.node().equals(requests.node()) || !allocated.node().equals(requests.node())) {
        Load held = load(actual).max(load(allocated));
        size = resizeIsInfeasible ? held : size.max(held);
      }
    }
    return new Container(name, phase, size, hostPorts(container));
  }

  public static List<HostPort> hostPorts(Cursor container) {
    List<HostPort> ports = new ArrayList<>();
    for (Cursor port : container.field("ports").items()) {
      long number = port.field("hostPort").integer().orElse(0L);
      if (number > 0) {
        Cursor address = port.field("hostIP");
        ports.add(
            new HostPort(
                address.is("0.0.0.0") ? "" : address.textOrEmpty(),
                port.field("protocol").text().orElse("TCP"),
                number));
      }
    }
    return List.copyOf(ports);
  }

  static Scheduling scheduling(Cursor spec, String namespace, Map<String, String> labels) {
    Cursor affinity = spec.field("affinity");
    List<Cursor> volumes = spec.field("volumes").items();
    return new Scheduling(
        spec.field("nodeSelector").textMap(),
        Selectors.nodeTerms(affinity.field("nodeAffinity").field(REQUIRED)),
        spec.field("tolerations").items().stream().map(PodSpecs::toleration).toList(),
        podTerms(affinity.field("podAffinity"), namespace),
        podTerms(affinity.field("podAntiAffinity"), namespace),
        spec.field("topologySpreadConstraints").items().stream()
            .filter(spread -> !spread.field("whenUnsatisfiable").is("ScheduleAnyway"))
            .map(spread -> spread(spread, labels))
            .toList(),
        volumes.stream()
            .flatMap(volume -> volume.get("persistentVolumeClaim.claimName").text().stream())
            .toList(),
        (int)
            volumes.stream()
                .filter(volume -> UNMODELLED_VOLUMES.stream().anyMatch(volume.node()::has))
                .count(),
        new Scheduling.Priority(
            spec.field("priority").integer().orElse(0L),
            !spec.field("preemptionPolicy").is("Never")),
        unmodelled(spec, volumes));
  }

  private static Scheduling.Toleration toleration(Cursor toleration) {
    return new Scheduling.Toleration(
        toleration.field("key").textOrEmpty(),
        toleration.field("operator").textOrEmpty(),
        toleration.field("value").textOrEmpty(),
        toleration.field("effect").textOrEmpty(),
        toleration.has("tolerationSeconds"));
  }

  /** The API server has already merged a term's matchLabelKeys into its selector. */
  private static List<Scheduling.PodTerm> podTerms(Cursor affinity, String namespace) {
    List<Scheduling.PodTerm> terms = new ArrayList<>();
    for (Cursor term : affinity.field(REQUIRED).items()) {
      List<String> named = term.field("namespaces").texts();
      Optional<List<Requirement>> selected = Selectors.labels(term.field("namespaceSelector"));
      terms.add(
          new Scheduling.PodTerm(
              term.field("topologyKey").textOrEmpty(),
              Selectors.labels(term.field("labelSelector")),
              named.isEmpty() && selected.isEmpty() ? List.of(namespace) : named,
              selected));
    }
    return List.copyOf(terms);
  }

  private static Scheduling.Spread spread(Cursor spread, Map<String, String> labels) {
    List<Requirement> selector = new ArrayList<>();
    Selectors.labels(spread.field("labelSelector"))
        .ifPresent(
            written -> {
              selector.addAll(written);
              for (String key : spread.field("matchLabelKeys").texts()) {
                String value = labels.get(key);
                if (value != null) {
                  selector.add(Selectors.equal(key, value));
                }
              }
            });
    return new Scheduling.Spread(
        spread.field("topologyKey").textOrEmpty(),
        spread.field("maxSkew").integer().orElse(1L),
        spread.field("minDomains").integer().orElse(1L),
        List.copyOf(selector),
        !spread.field("nodeAffinityPolicy").is("Ignore"),
        spread.field("nodeTaintsPolicy").is("Honor"));
  }

  private static List<String> unmodelled(Cursor spec, List<Cursor> volumes) {
    List<String> fields = new ArrayList<>();
    spec.field("schedulerName")
        .text()
        .filter(name -> !name.equals("default-scheduler"))
        .ifPresent(name -> fields.add("schedulerName " + name));
    if (!spec.field("resourceClaims").items().isEmpty()) {
      fields.add("resourceClaims");
    }
    // A promotion moves the operator's role label, which no scene follows.
    for (String kind : List.of("podAffinity", "podAntiAffinity")) {
      podTerms(spec.field("affinity").field(kind), "").stream()
          .flatMap(term -> term.selector().orElse(List.of()).stream())
          .filter(each -> each.key().endsWith("shipstream.io/role"))
          .forEach(each -> fields.add(kind + " on " + each.key()));
    }
    for (Cursor volume : volumes) {
      UNMODELLED_VOLUMES.stream()
          .filter(volume.node()::has)
          .forEach(kind -> fields.add(kind + " volume"));
    }
    return List.copyOf(fields);
  }
}
