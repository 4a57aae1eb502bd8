package io.brprep.internal.bloodraven.admission;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.document.Documents;
import io.brprep.internal.kubernetes.schema.Keyword;
import io.brprep.internal.kubernetes.schema.Schema;
import io.brprep.internal.kubernetes.schema.Type;
import io.brprep.internal.kubernetes.values.GoDuration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Edits a group at random, with values that lie on and beside the bounds of its schema. */
final class RandomEdits {
  private static final List<JsonNode> MISFITS =
      values("null, null, 7, 0.5, true, '', word, [], [word], [null], {}, {extra: 1}");
  private static final List<JsonNode> DURATIONS =
      values(
          "'', '0', '45', 1d, 20sec, -5s, 999ms, 1s, 2999ms, 3s, 7s, 10s, 10001ms, 18s, 17.999s,"
              + " .5m, +45s, 1s1m, 2m, 20m, 21m, 2562048h");
  private static final List<JsonNode> QUANTITIES =
      values(
          "0, 1, -1, '0', -1Gi, 200Gi, 204800Mi, 200G, 201Gi, 8GB, 1K, '1e3', '1e1.5', 1n, .5Ti");
  private static final List<JsonNode> TIMES =
      values(
          "'2026-03-01T03:00:00+01:00', '2026-03-01T02:00:01Z', '2026-02-30T02:00:00Z',"
              + " '2026-03-01T02:00:00.5Z', '2026-03-01t02:00:00z', '2026-03-01T24:00:00Z'");
  private static final List<JsonNode> WORDS =
      values(
          "'', iad, pdx, dub, reader, lhr, offsite, local, Upper, a.b, a_b, -a, 9a, a/b, a//b,"
              + " ../a, 'a b', \"a\\n"
              + "\", é, /var/lib/mysql, /var/lib/mysql/k, /var/lib/mysql2, /run/mysql-keyring,"
              + " 'cache:latest', --port=1, -nodir, --portal, 192.0.2.011, 192.0.2.256,"
              + " '::ffff:1.2.3.4', '::1', 'http://s3:0', 'https://u@s3', 64M, a.b.c");

  private final Random random;
  private final boolean mistypes;
  private final Schema root;
  private final List<String> log = new ArrayList<>();

  private record Place(Schema schema, Cursor value) {}

  /** Unless it {@code mistypes}, it keeps values of their types, as any stored group has them. */
  RandomEdits(Generation generation, Random random, boolean mistypes) {
    this.mistypes = mistypes;
    this.random = random;
    this.root = Bundled.schema(generation);
  }

  /** What has been done so far, for the message of a failure. */
  List<String> log() {
    return log;
  }

  /** A copy with this many edits of its spec. */
  ObjectNode ofSpec(ObjectNode group, int count) {
    ObjectNode copy = group.deepCopy();
    for (int i = 0; i < count; i++) {
      List<Place> places = new ArrayList<>();
      collect(root.at("spec"), Cursor.at(copy).field("spec"), places);
      Place place = pick(places);
      if (place.value().node() instanceof ArrayNode list) {
        editList(place, list);
      } else {
        editObject(place, (ObjectNode) place.value().node());
      }
    }
    return copy;
  }

  /** A copy with one more label, annotation or finalizer, or one more unknown field. */
  ObjectNode ofMetadata(ObjectNode group) {
    ObjectNode copy = group.deepCopy();
    ObjectNode metadata = copy.withObject("/metadata");
    JsonNode value = pick(random.nextBoolean() ? WORDS : MISFITS);
    String key = pick(WORDS).asText();
    switch (random.nextInt(4)) {
      case 0 -> metadata.withObjectProperty("labels").set(key, value);
      case 1 -> metadata.withObjectProperty("annotations").set(key, value);
      case 2 -> metadata.putArray("finalizers").add(value);
      default -> metadata.set(pick(List.of("label", "labels", "creationTimestamp")), value);
    }
    log.add("metadata = " + metadata);
    return copy;
  }

  /** A copy with another name, or a prefix for one. */
  ObjectNode ofName(ObjectNode group) {
    ObjectNode copy = group.deepCopy();
    String name = random.nextBoolean() ? pick(WORDS).asText() : "n".repeat(29 + random.nextInt(9));
    copy.putObject("metadata").put(random.nextInt(3) == 0 ? "generateName" : "name", name);
    log.add("metadata = " + copy.get("metadata"));
    return copy;
  }

  private static void collect(Schema schema, Cursor value, List<Place> places) {
    if (value.node().isContainerNode() && schema.type().admits(value.node())) {
      places.add(new Place(schema, value));
      value.items().forEach(item -> collect(schema.item(), item, places));
      value
          .fields()
          .forEach(
              (name, field) -> schema.field(name).ifPresent(each -> collect(each, field, places)));
    }
  }

  private void editList(Place place, ArrayNode list) {
    int index = list.isEmpty() ? 0 : random.nextInt(list.size());
    int action = list.isEmpty() ? 0 : random.nextInt(4);
    switch (action) {
      case 0 -> list.add(value(place.schema().item()));
      case 1 -> list.add(list.get(index).<JsonNode>deepCopy());
      case 2 -> list.add(list.remove(index));
      default -> list.remove(index);
    }
    log.add(
        place.value().path()
            + " "
            + List.of("add", "repeat", "move", "remove").get(action)
            + " "
            + index);
  }

  private void editObject(Place place, ObjectNode object) {
    List<String> names = new ArrayList<>(place.schema().fields().keySet());
    object.fieldNames().forEachRemaining(names::add);
    if (place.schema().element().isPresent() || names.isEmpty()) {
      names.add(pick(WORDS).asText());
    }
    String name = pick(names);
    if (object.has(name) && random.nextInt(4) == 0) {
      object.remove(name);
    } else {
      object.set(name, place.schema().field(name).map(this::value).orElse(BooleanNode.TRUE));
    }
    log.add(place.value().path().field(name) + " = " + object.get(name));
  }

  private JsonNode value(Schema schema) {
    if (random.nextInt(8) == 0) {
      return mistypes ? pick(MISFITS).deepCopy() : NullNode.instance;
    }
    List<JsonNode> edges = edges(schema);
    if (!edges.isEmpty() && random.nextInt(3) > 0) {
      return pick(edges);
    }
    return switch (schema.type()) {
      case OBJECT -> {
        ObjectNode object = JsonNodeFactory.instance.objectNode();
        schema.required().forEach(name -> object.set(name, value(schema.at(name))));
        yield object;
      }
      case LIST -> JsonNodeFactory.instance.arrayNode();
      case BOOLEAN -> BooleanNode.valueOf(random.nextBoolean());
      case INTEGER -> LongNode.valueOf(10 + random.nextInt(6));
      default -> ofType(schema.type(), pick(texts(schema)));
    };
  }

  private JsonNode ofType(Type type, JsonNode value) {
    return mistypes || type.admits(value) ? value : TextNode.valueOf(value.asText());
  }

  private static List<JsonNode> texts(Schema schema) {
    if (schema.is(Schema.Trait.DURATION)) {
      return DURATIONS;
    }
    if (schema.is(Schema.Trait.QUANTITY)) {
      return QUANTITIES;
    }
    return schema.is(Schema.Trait.TIME) ? TIMES : WORDS;
  }

  /** Values within a step of one of the schema's bounds. */
  private List<JsonNode> edges(Schema schema) {
    int step = random.nextInt(3) - 1;
    List<JsonNode> edges = new ArrayList<>();
    for (Keyword keyword : schema.keywords()) {
      if (keyword instanceof Keyword.Choice choice) {
        edges.addAll(choice.values());
      } else if (keyword instanceof Keyword.Minimum minimum) {
        edges.add(LongNode.valueOf(minimum.limit().longValue() + step));
      } else if (keyword instanceof Keyword.Maximum maximum) {
        edges.add(LongNode.valueOf(maximum.limit().longValue() + step));
      } else if (keyword instanceof Keyword.Size size
          && size.of() == Type.STRING
          && size.most() <= 4096
          && random.nextInt(3) == 0) {
        edges.add(TextNode.valueOf("a".repeat((int) size.most() + step)));
        edges.add(TextNode.valueOf("é".repeat((int) size.most() / 2 + step)));
      }
    }
    for (var constraint : schema.constraints()) {
      if (constraint instanceof ValueRules.DurationWithin range) {
        var end = random.nextBoolean() ? range.least() : range.most();
        edges.add(TextNode.valueOf(GoDuration.format(end.plusNanos(step))));
      }
    }
    return edges;
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static List<JsonNode> values(String items) {
    return Documents.parse("[" + items + "]").get(0).root().valueStream().toList();
  }
}
