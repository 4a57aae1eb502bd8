package io.brprep.internal.kubernetes.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;

/** Drops nulls and fills in defaults, as the API server does before it validates. */
public final class Defaults {
  private Defaults() {}

  /** A defaulted copy. Undeclared fields stay, so that no edit goes unseen. */
  public static JsonNode apply(Schema schema, JsonNode value) {
    if (value.isObject()) {
      return object(schema, value);
    }
    if (value.isArray()) {
      Schema item = schema.item();
      ArrayNode copy = JsonNodeFactory.instance.arrayNode(value.size());
      value.forEach(
          each ->
              copy.add(apply(item, isUnset(item, each) ? item.defaultValue().orElse(each) : each)));
      return copy;
    }
    // Jackson's own reader makes small integers ints, which equal no long.
    return value.isInt() ? LongNode.valueOf(value.longValue()) : value;
  }

  private static ObjectNode object(Schema schema, JsonNode value) {
    ObjectNode copy = JsonNodeFactory.instance.objectNode();
    for (Map.Entry<String, JsonNode> field : value.properties()) {
      Schema declared = schema.field(field.getKey()).orElse(Schema.ANYTHING);
      if (isUnset(declared, field.getValue())) {
        fill(copy, field.getKey(), declared);
      } else {
        copy.set(field.getKey(), apply(declared, field.getValue()));
      }
    }
    for (String name : schema.defaulted()) {
      fill(copy, name, schema.at(name));
    }
    return copy;
  }

  private static void fill(ObjectNode object, String name, Schema schema) {
    if (schema.defaultValue().isPresent() && !object.has(name)) {
      object.set(name, apply(schema, schema.defaultValue().get()));
    }
  }

  private static boolean isUnset(Schema schema, JsonNode value) {
    return value.isNull() && !schema.is(Schema.Trait.NULLABLE);
  }
}
