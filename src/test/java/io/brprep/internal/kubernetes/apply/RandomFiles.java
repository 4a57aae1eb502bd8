package io.brprep.internal.kubernetes.apply;

import static io.brprep.testing.Sample.yaml;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.brprep.internal.bloodraven.admission.Bundled;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.kubernetes.schema.Schema;
import io.brprep.testing.Definitions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Edits a group at random, as people edit files: mostly into another valid group. */
final class RandomFiles {
  private static final List<String> MAPS =
      List.of("mysqlConf", "podAnnotations", "taintNodeSelector", "labels", "annotations");
  private static final List<String> FREE_VALUES = List.of("image", "zone", "hostname", "runAsUser");

  private final Random random;
  private final Generation generation;

  private record Place(ObjectNode parent, String name, boolean required) {
    JsonNode value() {
      return parent.path(name);
    }
  }

  RandomFiles(Generation generation, Random random) {
    this.generation = generation;
    this.random = random;
  }

  /** A group with every kind of list and map, and a few of its blocks left out. */
  ObjectNode first() {
    ObjectNode group = Definitions.richGroup(generation);
    ObjectNode spec = group.withObjectProperty("spec");
    spec.set(
        "podSecurityContext", yaml("{runAsUser: 1, seLinuxOptions: {}, sysctls: [{name: a}]}"));
    spec.set("podAnnotations", yaml("{k0: a}"));
    spec.set("extraContainers", yaml("[{name: one, image: a, args: [x]}, {name: two, image: b}]"));
    spec.withObjectProperty("backup").set("imagePullSecrets", yaml("[{name: one}, {name: two}]"));
    for (String block : List.of("backup", "dragonfly", "initFromBackup", "restoreInPlace")) {
      if (random.nextInt(3) > 0) {
        spec.remove(block);
      }
    }
    return group;
  }

  ObjectNode edited(ObjectNode group) {
    ObjectNode copy = group.deepCopy();
    for (int edits = random.nextInt(4); edits > 0; edits--) {
      List<Place> places = new ArrayList<>();
      Schema root = Bundled.schema(generation);
      collect(copy.path("spec"), root.at("spec"), places);
      for (String map : List.of("labels", "annotations")) {
        places.add(new Place((ObjectNode) copy.get("metadata"), map, false));
      }
      edit(places);
    }
    return copy;
  }

  /** A few top-level fields of the spec alone, as a second tool would send them. */
  ObjectNode partOf(ObjectNode group) {
    ObjectNode part = group.deepCopy();
    part.withObjectProperty("spec").properties().removeIf(field -> random.nextInt(3) > 0);
    return part;
  }

  private void edit(List<Place> places) {
    List<Place> lists = places.stream().filter(place -> place.value().isArray()).toList();
    List<Place> optional = places.stream().filter(place -> !place.required()).toList();
    switch (random.nextInt(20)) {
      case 0 -> blank(pick(optional));
      case 1, 2, 3, 4, 5 -> {
        Place place = pick(optional);
        place.parent().remove(place.name());
      }
      case 6, 7, 8, 9, 10 -> {
        if (!lists.isEmpty()) {
          editList((ArrayNode) pick(lists).value());
        }
      }
      case 11, 12, 13, 14, 15 ->
          setKey(pick(places.stream().filter(place -> MAPS.contains(place.name())).toList()));
      default ->
          places.stream()
              .filter(place -> FREE_VALUES.contains(place.name()) && random.nextInt(4) == 0)
              .forEach(place -> place.parent().set(place.name(), another(place.value())));
    }
  }

  private void blank(Place place) {
    if (place.value().isContainerNode() && random.nextBoolean()) {
      place.parent().set(place.name(), yaml(place.value().isArray() ? "[]" : "{}"));
    } else {
      place.parent().putNull(place.name());
    }
  }

  private void setKey(Place place) {
    ObjectNode map =
        place.value() instanceof ObjectNode own ? own : place.parent().putObject(place.name());
    map.put("k" + random.nextInt(3), "v" + random.nextInt(2));
  }

  private void editList(ArrayNode list) {
    List<JsonNode> items = new ArrayList<>(list.valueStream().toList());
    if (items.isEmpty()) {
      return;
    }
    switch (random.nextInt(3)) {
      case 0 -> Collections.shuffle(items, random);
      case 1 -> items.remove(random.nextInt(items.size()));
      default -> {
        JsonNode item = pick(items).deepCopy();
        items.add(
            random.nextInt(items.size() + 1),
            item instanceof ObjectNode named ? named.set("name", another(item)) : another(item));
      }
    }
    list.removeAll().addAll(items);
  }

  private JsonNode another(JsonNode value) {
    int number = random.nextInt(4);
    return value.isNumber() ? LongNode.valueOf(number) : TextNode.valueOf("other" + number);
  }

  private static void collect(JsonNode value, Schema schema, List<Place> places) {
    if (value instanceof ObjectNode object) {
      for (Map.Entry<String, JsonNode> field : object.properties()) {
        String name = field.getKey();
        Schema child = schema.field(name).orElse(Schema.ANYTHING);
        places.add(new Place(object, name, schema.required().contains(name)));
        collect(field.getValue(), child, places);
      }
      if (schema.fields().containsKey("mysqlConf") && !object.has("mysqlConf")) {
        places.add(new Place(object, "mysqlConf", false));
      }
    } else {
      value.forEach(item -> collect(item, schema.item(), places));
    }
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
