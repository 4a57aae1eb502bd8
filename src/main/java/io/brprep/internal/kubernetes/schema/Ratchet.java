package io.brprep.internal.kubernetes.schema;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.document.Cursor;
import java.util.HashMap;
import java.util.Map;

/** Tells whether an update leaves a value as it is stored, so that its errors are forgiven. */
final class Ratchet {
  private Ratchet() {}

  /** Only a keyed list may be reordered; to the server, a reordered set has changed. */
  static boolean isUnchanged(Schema schema, JsonNode value, JsonNode stored) {
    if (value.getNodeType() != stored.getNodeType() || value.size() != stored.size()) {
      return false;
    }
    if (value.isObject()) {
      return value
          .propertyStream()
          .allMatch(field -> isUnchanged(schema, field, stored.path(field.getKey())));
    }
    if (value.isArray() && schema.is(Schema.Trait.KEYED)) {
      Map<Object, Cursor> twins = twins(schema, Cursor.at(stored));
      return value
          .valueStream()
          .allMatch(
              item -> {
                Cursor twin = twins.get(schema.identity(item));
                return twin != null && isUnchanged(schema.item(), item, twin.node());
              });
    }
    return value.equals(stored);
  }

  /** The items of a stored list that a new item can pair with, by their identity. */
  static Map<Object, Cursor> twins(Schema list, Cursor stored) {
    Map<Object, Cursor> twins = new HashMap<>();
    for (Cursor item : stored.items()) {
      if (list.is(Schema.Trait.KEYED)
          && list.keys().stream()
              .map(item::field)
              .allMatch(key -> key.exists() && key.node().isValueNode())) {
        twins.putIfAbsent(list.identity(item.node()), item);
      }
    }
    return twins;
  }

  private static boolean isUnchanged(
      Schema parent, Map.Entry<String, JsonNode> field, JsonNode stored) {
    return parent
        .field(field.getKey())
        .map(schema -> isUnchanged(schema, field.getValue(), stored))
        .orElseGet(() -> !parent.is(Schema.Trait.SCHEMALESS) && field.getValue().equals(stored));
  }
}
