package io.brprep.internal.kubernetes.apply;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.document.Document;
import io.brprep.internal.document.Documents;
import io.brprep.internal.document.SyntaxException;
import java.util.Map;
import java.util.Optional;

/** What {@code kubectl apply} stores: a three-way merge of the file into the stored object. */
public final class ClientSideApply {
  static final String LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";

  private ClientSideApply() {}

  /**
   * The manifest that was applied last, if kubectl recorded one.
   *
   * @throws UnusableException if the record is damaged, which stops kubectl too
   */
  static Optional<JsonNode> lastApplied(JsonNode stored) {
    Optional<String> recorded =
        Cursor.at(stored).get("metadata.annotations").field(LAST_APPLIED).text();
    try {
      return recorded
          .flatMap(text -> Documents.parse(text).stream().findFirst())
          .map(Document::root)
          .filter(JsonNode::isObject);
    } catch (SyntaxException e) {
      throw new UnusableException(
          "the stored group's annotation " + LAST_APPLIED + " is damaged: " + e.getMessage(), e);
    }
  }

  /** The group that applying the file would leave. */
  static JsonNode apply(JsonNode lastApplied, JsonNode file, JsonNode stored) {
    JsonNode sent = file.deepCopy();
    // kubectl adds its record to the file's annotations, so the map is never dropped whole.
    if (sent.path("metadata") instanceof ObjectNode metadata
        && !metadata.hasNonNull("annotations")) {
      metadata.putObject("annotations");
    }
    return merge(lastApplied, sent, stored);
  }

  /** Fields that the file no longer has go; fields that others added stay; lists are replaced. */
  public static JsonNode merge(JsonNode lastApplied, JsonNode file, JsonNode stored) {
    if (file.isArray()) {
      // A null field in an item is dropped too, even where the definition would keep it.
      JsonNode none = MissingNode.getInstance();
      return JsonNodeFactory.instance
          .arrayNode()
          .addAll(file.valueStream().map(item -> merge(none, item, none)).toList());
    }
    if (!file.isObject()) {
      return file;
    }
    ObjectNode merged = JsonNodeFactory.instance.objectNode();
    for (Map.Entry<String, JsonNode> field : stored.properties()) {
      if (!lastApplied.has(field.getKey()) || isNullInBoth(lastApplied, file, field.getKey())) {
        merged.set(field.getKey(), field.getValue());
      }
    }
    for (Map.Entry<String, JsonNode> field : file.properties()) {
      String name = field.getKey();
      if (!field.getValue().isNull()) {
        merged.set(name, merge(lastApplied.path(name), field.getValue(), stored.path(name)));
      } else if (!isNullInBoth(lastApplied, file, name)) {
        merged.remove(name);
      }
    }
    return merged;
  }

  /** kubectl sends a deletion only the first time that a file has the null. */
  private static boolean isNullInBoth(JsonNode lastApplied, JsonNode file, String field) {
    return lastApplied.path(field).isNull() && file.path(field).isNull();
  }
}
