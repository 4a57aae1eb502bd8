package io.brprep.internal.source.terraform;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.document.Cursor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The few operations on JSON trees that a plan's values need. */
final class Trees {
  static final JsonNode ABSENT = MissingNode.getInstance();

  private Trees() {}

  /** Every single value, with its place. */
  static List<Cursor> leaves(JsonNode tree) {
    List<Cursor> leaves = new ArrayList<>();
    addLeaves(Cursor.at(tree), leaves);
    return leaves;
  }

  private static void addLeaves(Cursor value, List<Cursor> leaves) {
    if (value.node().isValueNode()) {
      leaves.add(value);
    }
    value.items().forEach(item -> addLeaves(item, leaves));
    value.fields().values().forEach(field -> addLeaves(field, leaves));
  }

  static JsonNode at(JsonNode tree, FieldPath place) {
    if (place instanceof FieldPath.Field field) {
      return at(tree, field.parent()).path(field.name());
    }
    return place instanceof FieldPath.Item item ? at(tree, item.parent()).path(item.index()) : tree;
  }

  /** Sets a value, if the tree has the block or the item for it. */
  static void set(JsonNode tree, FieldPath place, JsonNode value) {
    if (place instanceof FieldPath.Field field
        && at(tree, field.parent()) instanceof ObjectNode block) {
      block.set(field.name(), value);
    } else if (place instanceof FieldPath.Item item
        && at(tree, item.parent()) instanceof ArrayNode list
        && list.has(item.index())) {
      list.set(item.index(), value);
    }
  }

  /**
   * A copy without null fields, and without the blocks that had no others. Terraform writes every
   * field of the schema, with a null for each that is not set.
   */
  static JsonNode withoutNulls(JsonNode tree) {
    if (tree.isArray()) {
      return JsonNodeFactory.instance
          .arrayNode()
          .addAll(tree.valueStream().map(Trees::withoutNulls).toList());
    }
    if (!tree.isObject()) {
      return tree;
    }
    ObjectNode copy = JsonNodeFactory.instance.objectNode();
    for (Map.Entry<String, JsonNode> field : tree.properties()) {
      JsonNode value = withoutNulls(field.getValue());
      boolean emptied = value.isObject() && value.isEmpty() && !field.getValue().isEmpty();
      if (!value.isNull() && !emptied) {
        copy.set(field.getKey(), value);
      }
    }
    return copy;
  }
}
