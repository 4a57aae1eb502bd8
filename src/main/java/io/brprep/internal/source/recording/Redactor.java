package io.brprep.internal.source.recording;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.bloodraven.group.SiteId;
import io.brprep.internal.bloodraven.group.decode.Secrets;
import io.brprep.internal.bloodraven.secrets.Masks;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.document.Cursor;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Turns an object as the server sent it into what a recording may hold of it. */
final class Redactor {
  // A site's pod is compared with its group's spec, so it keeps what any spec seen so far states.
  private final Set<String> statedAnnotations = ConcurrentHashMap.newKeySet();
  private final Set<String> statedContainers = ConcurrentHashMap.newKeySet();

  private final StandInDigests digests = new StandInDigests();

  StandInDigests digests() {
    return digests;
  }

  /** The resource must be one that {@link KeptFields} lists. */
  JsonNode redact(Resource resource, JsonNode object) {
    if (resource == Resource.PODS && isOperators(object)) {
      return operatorsPod(object);
    }
    ObjectNode kept = KeptFields.of(resource).orElseThrow().fields().keptOf(object);
    if (resource == Resource.GROUPS) {
      noteStated(Cursor.at(object).field("spec"));
      JsonNode masked = Masks.masked(Cursor.at(kept));
      digests.addGroup(object, masked);
      return masked;
    }
    if (resource == Resource.SECRETS) {
      return Secrets.withoutValues(kept, Secrets.from(object));
    }
    if (kept.path("spec").has("template") && isOperators(object)) {
      kept.withObjectProperty("spec").set("template", operatorsPod(object.at("/spec/template")));
    }
    return kept;
  }

  static JsonNode neighbour(JsonNode group) {
    return KeptFields.OF_NEIGHBOUR.keptOf(group);
  }

  private void noteStated(Cursor spec) {
    statedAnnotations.addAll(spec.field("podAnnotations").textMap().keySet());
    for (String list : List.of("extraContainers", "extraInitContainers")) {
      for (Cursor container : spec.field(list).items()) {
        statedContainers.add(container.field("name").textOrEmpty());
      }
    }
  }

  /** The operator names itself in a label of its own pod, and of all that it makes. */
  private static boolean isOperators(JsonNode object) {
    return Cursor.at(object)
        .get("metadata.labels")
        .textMap()
        .containsValue(SiteId.MANAGED.getValue());
  }

  private JsonNode operatorsPod(JsonNode object) {
    Cursor pod = Cursor.at(object);
    ObjectNode kept = KeptFields.OF_OPERATORS_POD.keptOf(object);
    ObjectNode metadata = kept.withObjectProperty("metadata");
    pod.get("metadata.labels")
        .present()
        .ifPresent(labels -> metadata.set("labels", Masks.masked(labels)));
    pod.get("metadata.annotations")
        .fields()
        .forEach(
            (key, value) -> {
              if (statedAnnotations.contains(key)) {
                metadata.withObjectProperty("annotations").set(key, Masks.masked(value));
              }
            });

    for (String list : List.of("containers", "initContainers")) {
      List<Cursor> containers = pod.field("spec").field(list).items();
      for (int i = 0; i < containers.size(); i++) {
        if (statedContainers.contains(containers.get(i).field("name").textOrEmpty())) {
          kept.withObjectProperty("spec")
              .withArrayProperty(list)
              .set(i, Masks.masked(containers.get(i)));
        }
      }
    }
    return kept;
  }
}
