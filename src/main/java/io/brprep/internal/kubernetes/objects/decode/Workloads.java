package io.brprep.internal.kubernetes.objects.decode;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.objects.Budget;
import io.brprep.internal.kubernetes.objects.Containers;
import io.brprep.internal.kubernetes.objects.Load;
import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.Pod;
import io.brprep.internal.kubernetes.objects.Scheduling;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** Reduces nodes, pods and disruption budgets to what eviction and placement need. */
public final class Workloads {
  /** A pod that may take longer than this to stop keeps its room from the pods that need it. */
  private static final Duration PROMPT_STOP = Duration.ofMinutes(5);

  // Replicas are alike, and so are the nodes of a pool; one copy of each part is kept.
  private final Interner<Scheduling> schedulings = Interners.newStrongInterner();
  private final Interner<Containers> containers = Interners.newStrongInterner();
  private final Interner<Map<String, String>> labelSets = Interners.newStrongInterner();
  private final Interner<Pod.Owner> owners = Interners.newStrongInterner();
  private final Interner<Pod.Departure> departures = Interners.newStrongInterner();
  private final Interner<Load> loads = Interners.newStrongInterner();
  private final Interner<String> texts = Interners.newStrongInterner();

  public Node node(JsonNode object) {
    Cursor node = Cursor.at(object);
    return new Node(
        node.get("metadata.name").textOrEmpty(),
        labels(node),
        node.get("spec.taints").items().stream()
            .map(
                taint ->
                    new Node.Taint(
                        taint.field("key").textOrEmpty(),
                        taint.field("value").textOrEmpty(),
                        taint.field("effect").textOrEmpty()))
            .toList(),
        Conditions.isReady(node),
        node.get("spec.unschedulable").isTrue(),
        loads.intern(PodSpecs.load(node.get("status.allocatable"))));
  }

  /** The pod, unless it has finished, is about to be gone, or is held back from the scheduler. */
  public Optional<Pod> pod(JsonNode object) {
    Cursor pod = Cursor.at(object);
    Cursor spec = pod.field("spec");
    Cursor status = pod.field("status");
    Pod.State state = state(pod);
    Pod.Departure departure = departure(pod);
    if (status.field("phase").is("Succeeded")
        || status.field("phase").is("Failed")
        || (state == Pod.State.TERMINATING && !(departure.isSlow() && spec.has("nodeName")))
        || !spec.field("schedulingGates").items().isEmpty()) {
      return Optional.empty();
    }
    ObjectId id = ObjectId.of(object);
    String namespace = texts.intern(id.namespace());
    Map<String, String> labels = labelSets.intern(labels(pod));
    return Optional.of(
        new Pod(
            new ObjectId(namespace, id.name()),
            spec.field("nodeName").text().map(texts::intern),
            labels,
            owners.intern(owner(pod)),
            containers.intern(
                Containers.of(
                    PodSpecs.containers(spec, status),
                    PodSpecs.load(spec.get("resources.requests")),
                    PodSpecs.load(spec.field("overhead")))),
            schedulings.intern(PodSpecs.scheduling(spec, namespace, labels)),
            state,
            departures.intern(departure)));
  }

  public static Budget budget(JsonNode object) {
    Cursor budget = Cursor.at(object);
    Cursor status = budget.field("status");
    // The API server evicts nothing by a status that is older than the spec.
    boolean isCurrent =
        count(status.field("observedGeneration")) >= count(budget.get("metadata.generation"));
    long desired = count(status.field("desiredHealthy"));
    return new Budget(
        ObjectId.of(object),
        Selectors.labels(budget.get("spec.selector")),
        isCurrent ? count(status.field("disruptionsAllowed")) : 0,
        budget.get("spec.unhealthyPodEvictionPolicy").is("AlwaysAllow")
            || (desired > 0 && count(status.field("currentHealthy")) >= desired));
  }

  private static long count(Cursor number) {
    return number.integer().orElse(0L);
  }

  private static Pod.State state(Cursor pod) {
    if (pod.has("metadata.deletionTimestamp")) {
      return Pod.State.TERMINATING;
    }
    if (pod.get("status.phase").is("Pending")) {
      return Pod.State.PENDING;
    }
    return Conditions.isReady(pod) ? Pod.State.READY : Pod.State.UNREADY;
  }

  private static Pod.Departure departure(Cursor pod) {
    Cursor grace =
        pod.get("metadata.deletionGracePeriodSeconds")
            .present()
            .orElse(pod.get("spec.terminationGracePeriodSeconds"));
    return new Pod.Departure(
        count(grace) > PROMPT_STOP.toSeconds(),
        pod.get("spec.volumes").items().stream().anyMatch(volume -> volume.has("emptyDir")));
  }

  private static Pod.Owner owner(Cursor pod) {
    for (Cursor owner : pod.get("metadata.ownerReferences").items()) {
      if (owner.field("controller").isTrue()) {
        Pod.Owner.Kind kind =
            switch (owner.field("kind").textOrEmpty()) {
              case "Job" -> Pod.Owner.Kind.JOB;
              case "DaemonSet" -> Pod.Owner.Kind.DAEMON_SET;
              case "Node" -> Pod.Owner.Kind.NODE;
              default -> Pod.Owner.Kind.OTHER;
            };
        return new Pod.Owner(kind, owner.field("name").textOrEmpty());
      }
    }
    return Pod.Owner.NONE;
  }

  private Map<String, String> labels(Cursor object) {
    Map<String, String> labels = object.get("metadata.labels").textMap();
    labels.replaceAll((key, value) -> texts.intern(value));
    return Map.copyOf(labels);
  }
}
