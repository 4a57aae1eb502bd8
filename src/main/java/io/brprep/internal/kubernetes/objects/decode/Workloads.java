package io.brprep.internal.kubernetes.objects.decode;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.objects.Budget;
import io.brprep.internal.kubernetes.objects.Containers;
import io.brprep.internal.kubernetes.objects.LimitRange;
import io.brprep.internal.kubernetes.objects.Load;
import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.Pod;
import io.brprep.internal.kubernetes.objects.Scheduling;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reduces nodes, pods, disruption budgets and LimitRanges to what eviction and placement need. */
public final class Workloads {
  // Replicas are alike, and so are the nodes of a pool; one copy of each part is kept.
  private final Interner<Scheduling> schedulings = Interners.newStrongInterner();
  private final Interner<Containers> containers = Interners.newStrongInterner();
  private final Interner<Map<String, String>> labelSets = Interners.newStrongInterner();
  private final Interner<Pod.Owner> owners = Interners.newStrongInterner();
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

  /** The pod, unless it has finished, is terminating, or is held back from the scheduler. */
  public Optional<Pod> pod(JsonNode object) {
    Cursor pod = Cursor.at(object);
    Cursor spec = pod.field("spec");
    Cursor status = pod.field("status");
    if (status.field("phase").is("Succeeded")
        || status.field("phase").is("Failed")
        || pod.has("metadata.deletionTimestamp")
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
            schedulings.intern(PodSpecs.scheduling(spec, namespace, labels))));
  }

  public static Budget budget(JsonNode object) {
    return new Budget(
        ObjectId.of(object), Selectors.labels(Cursor.at(object).get("spec.selector")));
  }

  public static LimitRange limitRange(JsonNode object) {
    List<Cursor> entries = Cursor.at(object).get("spec.limits").items();
    return new LimitRange(
        ObjectId.of(object), limits(entries, "Container"), limits(entries, "Pod"));
  }

  private static List<LimitRange.Limits> limits(List<Cursor> entries, String type) {
    return entries.stream()
        .filter(entry -> entry.field("type").is(type))
        .map(
            entry ->
                new LimitRange.Limits(
                    PodSpecs.load(entry.field("min")),
                    PodSpecs.load(entry.field("max")),
                    PodSpecs.load(entry.field("default")),
                    PodSpecs.load(entry.field("defaultRequest")),
                    Amounts.quantities(entry.field("maxLimitRequestRatio"))))
        .toList();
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
