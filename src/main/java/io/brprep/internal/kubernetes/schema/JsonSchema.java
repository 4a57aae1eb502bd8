package io.brprep.internal.kubernetes.schema;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/** Writes a schema in the words of JSON Schema, draft 7, which has none for its constraints. */
public final class JsonSchema {
  private JsonSchema() {}

  /** An undeclared field is an error, as it is to {@code kubectl apply}. */
  public static ObjectNode strict(Schema schema) {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    type(schema, json);
    if (!schema.format().isEmpty()) {
      json.put("format", schema.format());
    }
    schema.defaultValue().ifPresent(value -> json.set("default", value.deepCopy()));
    schema.keywords().forEach(keyword -> put(keyword, json));
    if (schema.is(Schema.Trait.SET)) {
      json.put("uniqueItems", true);
    }
    schema
        .fields()
        .forEach((name, field) -> json.withObjectProperty("properties").set(name, strict(field)));
    for (String name : schema.required()) {
      // The server fills in a default before it looks for the field.
      if (schema.at(name).defaultValue().isEmpty()) {
        json.withArrayProperty("required").add(name);
      }
    }
    if (schema.element().isPresent()) {
      json.set(
          schema.type() == Type.LIST ? "items" : "additionalProperties",
          strict(schema.element().get()));
    } else if (schema.type() == Type.OBJECT) {
      json.put("additionalProperties", schema.is(Schema.Trait.OPEN));
    }
    return json;
  }

  private static void type(Schema schema, ObjectNode json) {
    List<String> names =
        switch (schema.type()) {
          case OBJECT -> List.of("object");
          case LIST -> List.of("array");
          case STRING -> List.of("string");
          case INTEGER -> List.of("integer");
          case NUMBER -> List.of("number");
          case BOOLEAN -> List.of("boolean");
          case INT_OR_STRING -> List.of("integer", "string");
          case ANY -> List.of("object", "array", "string", "number", "boolean");
        };
    ArrayNode types = json.arrayNode();
    names.forEach(types::add);
    if (schema.is(Schema.Trait.NULLABLE)) {
      types.add("null");
    }
    json.set("type", types.size() == 1 ? types.get(0) : types);
  }

  /** Adds a keyword to a schema. OpenAPI spells those of the bundled tables alike. */
  public static void put(Keyword keyword, ObjectNode json) {
    if (keyword instanceof Keyword.Choice choice) {
      json.putArray("enum").addAll(choice.values());
    } else if (keyword instanceof Keyword.Minimum minimum) {
      json.put(minimum.exclusive() ? "exclusiveMinimum" : "minimum", minimum.limit());
    } else if (keyword instanceof Keyword.Maximum maximum) {
      json.put(maximum.exclusive() ? "exclusiveMaximum" : "maximum", maximum.limit());
    } else if (keyword instanceof Keyword.Matches matches) {
      json.put("pattern", matches.regex());
    } else if (keyword instanceof Keyword.Size size) {
      String measure =
          switch (size.of()) {
            case STRING -> "Length";
            case LIST -> "Items";
            default -> "Properties";
          };
      if (size.least() > 0) {
        json.put("min" + measure, size.least());
      }
      if (size.most() < Long.MAX_VALUE) {
        json.put("max" + measure, size.most());
      }
    }
  }
}
