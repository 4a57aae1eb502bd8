package io.brprep.internal.kubernetes.apply;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.kubernetes.schema.Schema;
import io.brprep.internal.kubernetes.schema.Schema.Trait;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * A value with its schema, which says what parts of it can have different owners: the fields of an
 * object, and the items of a set or a keyed list. Any other value is atomic.
 */
record Shaped(Schema schema, JsonNode value) {
  static final Shaped ABSENT = new Shaped(Schema.ANYTHING, MissingNode.getInstance());

  /** The schema of the part at a step. */
  static Schema schemaAt(Schema schema, Step step) {
    return step instanceof Step.Field field
        ? schema.field(field.name()).orElse(Schema.ANYTHING)
        : schema.item();
  }

  /** Whether the step is a field that the schema names, unlike a map's key or a list's item. */
  static boolean declares(Schema schema, Step step) {
    return step instanceof Step.Field field && schema.fields().containsKey(field.name());
  }

  Shaped holding(JsonNode other) {
    return new Shaped(schema, other);
  }

  boolean isGranular() {
    return value.isObject()
        ? !schema.is(Trait.ATOMIC)
        : value.isArray() && (schema.is(Trait.KEYED) || schema.is(Trait.SET));
  }

  boolean isAtomic() {
    return !isGranular() && !value.isNull() && !value.isMissingNode();
  }

  /** Its parts in order, without any list item that {@link #hasDistinctItems} would fault. */
  Map<Step, Shaped> parts() {
    if (!isGranular()) {
      return Map.of();
    }
    Map<Step, Shaped> parts = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> field : value.properties()) {
      Step step = new Step.Field(field.getKey());
      parts.put(step, new Shaped(schemaAt(schema, step), field.getValue()));
    }
    if (value.isArray()) {
      for (JsonNode item : value) {
        stepTo(item).ifPresent(step -> parts.putIfAbsent(step, new Shaped(schema.item(), item)));
      }
    }
    return parts;
  }

  /** The value of one of its fields, which may be missing. */
  Shaped part(Step.Field field) {
    return new Shaped(schemaAt(schema, field), value.path(field.name()));
  }

  /** False for a list with a repeat or an item without a key, which the server cannot merge. */
  boolean hasDistinctItems() {
    return !isGranular() || parts().size() == value.size();
  }

  /** An object or a list, as this is, of other parts. */
  JsonNode madeOf(Map<Step, JsonNode> parts) {
    if (value.isArray()) {
      return JsonNodeFactory.instance.arrayNode().addAll(parts.values());
    }
    ObjectNode object = JsonNodeFactory.instance.objectNode();
    parts.forEach((step, part) -> object.set(((Step.Field) step).name(), part));
    return object;
  }

  private Optional<Step> stepTo(JsonNode item) {
    if (!schema.is(Trait.KEYED)) {
      return item.isContainerNode() || item.isNull()
          ? Optional.empty()
          : Optional.of(new Step.Element(item));
    }
    ObjectNode keys = JsonNodeFactory.instance.objectNode();
    for (String key : schema.keys()) {
      Optional.ofNullable(item.get(key))
          .or(() -> schema.item().field(key).flatMap(Schema::defaultValue))
          .ifPresent(value -> keys.set(key, value));
    }
    return item.isObject() && !keys.isEmpty()
        ? Optional.of(new Step.Keyed(keys))
        : Optional.empty();
  }
}
