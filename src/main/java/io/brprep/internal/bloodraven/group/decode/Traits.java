package io.brprep.internal.bloodraven.group.decode;

import io.brprep.internal.bloodraven.group.Annotation;
import io.brprep.internal.bloodraven.group.PodTraits;
import io.brprep.internal.bloodraven.group.PodTraits.Part;
import io.brprep.internal.bloodraven.group.PodTraits.Trait;
import io.brprep.internal.bloodraven.group.SiteId;
import io.brprep.internal.bloodraven.group.StatedPods;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.core.RecentAnswers;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.objects.Node;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the same {@link PodTraits} from a group's spec and from a pod or its template. */
final class Traits {
  private static final long DEFAULT_GRACE_SECONDS = 60;
  private static final Set<String> OWN_CONTAINERS = Set.of("mysql", "sidecar", "init");

  /** Lists whose order counts. In any other a webhook may put items of its own first. */
  private static final Set<String> ORDERED = Set.of("command", "args");

  /** The first of these fields that an item of a list has tells it from the others. */
  private static final List<String> ITEM_KEYS = List.of("mountPath", "containerPort", "name");

  /** Nearly all pods have the same traits, so a fleet holds each once. */
  private static final RecentAnswers<Trait, Trait> SHARED =
      new RecentAnswers<>(512, trait -> trait);

  private final Map<Trait, String> values = new LinkedHashMap<>();

  private Traits() {}

  static StatedPods stated(Cursor spec, Generation generation) {
    var shared = new Traits();
    shared.add(Part.IMAGE, spec.field("image"));
    shared.add(Part.SIDECAR_IMAGE, spec.get(generation.either("sidecarImage", "sidecar.image")));
    shared.addAmounts(
        Part.SIDECAR_RESOURCES,
        spec.get(generation.either("sidecarResources", "sidecar.resources")));
    shared.add(Part.POD_SECURITY_CONTEXT, spec.field("podSecurityContext"));
    shared.add(Part.CONTAINER_SECURITY_CONTEXT, spec.field("containerSecurityContext"));
    shared.addContainers(Part.EXTRA_CONTAINERS, spec.field("extraContainers"));
    shared.addContainers(Part.EXTRA_INIT_CONTAINERS, spec.field("extraInitContainers"));
    shared.addEntries(Part.POD_LABELS, spec.field("podLabels"));
    shared.addEntries(Part.POD_ANNOTATIONS, spec.field("podAnnotations"));
    shared.values.keySet().removeIf(trait -> SiteId.isOperatorsKey(trait.item()));
    shared.add(Part.LEASE_TIMEOUT, spec.get("sidecar.leaseTimeout"));
    shared.add(Part.PEER_CHECK_INTERVAL, spec.get("sidecar.peerCheckInterval"));
    // The server fills the default in, so it is nothing that anybody stated.
    Cursor grace = spec.field("terminationGracePeriodSeconds");
    if (!grace.integer().equals(Optional.of(DEFAULT_GRACE_SECONDS))) {
      shared.add(Part.TERMINATION_GRACE_PERIOD_SECONDS, grace);
    }
    Map<String, PodTraits> bySite = new HashMap<>();
    for (Cursor site : spec.field("sites").items()) {
      var own = new Traits();
      own.addAmounts(Part.RESOURCES, site.field("resources"));
      own.add(Part.ZONE, site.field("zone"));
      bySite.putIfAbsent(site.field("name").textOrEmpty(), own.done());
    }
    return new StatedPods(shared.done(), bySite);
  }

  static PodTraits shown(Cursor pod) {
    Cursor spec = pod.field("spec");
    var all = new Traits();
    container(spec, "mysql")
        .ifPresent(
            mysql -> {
              all.add(Part.IMAGE, mysql.field("image"));
              all.addAmounts(Part.RESOURCES, mysql.field("resources"));
              all.add(Part.CONTAINER_SECURITY_CONTEXT, mysql.field("securityContext"));
            });
    container(spec, "sidecar")
        .ifPresent(
            sidecar -> {
              all.add(Part.SIDECAR_IMAGE, sidecar.field("image"));
              all.addAmounts(Part.SIDECAR_RESOURCES, sidecar.field("resources"));
              all.addVariable(Part.PEERS, sidecar, "PEER_ADDRESSES");
              all.addVariable(Part.LEASE_TIMEOUT, sidecar, "LEASE_TIMEOUT");
              all.addVariable(Part.PEER_CHECK_INTERVAL, sidecar, "PEER_CHECK_INTERVAL");
            });
    all.add(Part.POD_SECURITY_CONTEXT, spec.field("securityContext"));
    all.addContainers(Part.EXTRA_CONTAINERS, spec.field("containers"));
    all.addContainers(Part.EXTRA_INIT_CONTAINERS, spec.field("initContainers"));
    all.addEntries(Part.POD_LABELS, pod.get("metadata.labels"));
    all.addEntries(Part.POD_ANNOTATIONS, pod.get("metadata.annotations"));
    all.add(
        Part.STORAGE_RESTART,
        pod.get("metadata.annotations").field(Annotation.STORAGE_RESTART.key()));
    all.add(Part.TERMINATION_GRACE_PERIOD_SECONDS, spec.field("terminationGracePeriodSeconds"));
    all.add(Part.ZONE, spec.field("nodeSelector").field(Node.ZONE_LABEL));
    return all.done();
  }

  private static Optional<Cursor> container(Cursor spec, String name) {
    return spec.field("containers").named(name);
  }

  private void put(Trait trait, String value) {
    values.put(SHARED.apply(trait), value);
  }

  private PodTraits done() {
    return new PodTraits(Collections.unmodifiableMap(values));
  }

  private void add(Part part, Cursor value) {
    flatten(Trait.of(part), value);
  }

  private void addAmounts(Part part, Cursor resources) {
    Stream.of("requests", "limits")
        .forEach(side -> flatten(new Trait(part, "", side), resources.field(side)));
  }

  private void addVariable(Part part, Cursor container, String name) {
    container.field("env").named(name).ifPresent(variable -> add(part, variable.field("value")));
  }

  private void addEntries(Part part, Cursor map) {
    map.textMap().forEach((key, value) -> put(new Trait(part, key, ""), value));
  }

  private void addContainers(Part part, Cursor list) {
    for (Cursor container : list.items()) {
      String name = container.field("name").textOrEmpty();
      if (!OWN_CONTAINERS.contains(name)) {
        flatten(new Trait(part, name, ""), container);
      }
    }
  }

  private void flatten(Trait place, Cursor value) {
    if (value.node().isObject()) {
      value.fields().forEach((name, field) -> flattenField(below(place, name), name, field));
    } else if (value.exists() && value.node().isValueNode()) {
      put(place, value.node().asText());
    }
  }

  private void flattenField(Trait place, String name, Cursor value) {
    if (!value.node().isArray()) {
      flatten(place, value);
    } else if (!ORDERED.contains(name)) {
      value.items().forEach(item -> flatten(below(place, key(item)), item));
    } else if (!value.node().isEmpty()) {
      put(place, value.node().toString());
    }
  }

  /**
   * An item with no field that names it is known by the name of what it refers to, or its value.
   */
  private static String key(Cursor item) {
    if (!item.node().isObject()) {
      return item.node().asText();
    }
    for (String field : ITEM_KEYS) {
      if (item.field(field).exists()) {
        return item.field(field).node().asText();
      }
    }
    return String.join(",", item.node().findValuesAsText("name"));
  }

  private static Trait below(Trait place, String step) {
    return new Trait(
        place.part(), place.item(), place.field().isEmpty() ? step : place.field() + "." + step);
  }
}
