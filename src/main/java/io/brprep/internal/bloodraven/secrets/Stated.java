package io.brprep.internal.bloodraven.secrets;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.kubernetes.schema.Defaults;
import io.brprep.internal.kubernetes.schema.Schema;
import java.util.Map;
import java.util.Set;

/** Makes the spec of another controller's object in a file comparable with the stored one. */
final class Stated {
  private Stated() {}

  /** The value without nulls, empty containers, and fields that have one of their defaults. */
  static JsonNode in(JsonNode value, Map<String, Set<String>> defaults) {
    if (value.isArray()) {
      ArrayNode items = JsonNodeFactory.instance.arrayNode();
      value.forEach(item -> items.add(in(item, defaults)));
      return items;
    }
    if (!value.isObject()) {
      return Defaults.apply(Schema.ANYTHING, value);
    }
    ObjectNode fields = JsonNodeFactory.instance.objectNode();
    for (Map.Entry<String, JsonNode> field : value.properties()) {
      JsonNode stated = in(field.getValue(), defaults);
      boolean blank = stated.isNull() || (stated.isContainerNode() && stated.isEmpty());
      if (!blank && !defaults.getOrDefault(field.getKey(), Set.of()).contains(stated.asText())) {
        fields.set(field.getKey(), stated);
      }
    }
    return fields;
  }
}
