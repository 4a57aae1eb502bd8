package io.brprep.internal.kubernetes.apply;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.brprep.internal.core.Words;
import io.brprep.internal.document.Cursor;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads {@code metadata.managedFields}. */
final class ManagedFields {
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(DeserializationFeature.USE_LONG_FOR_INTS)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build();

  /** In the format FieldsV1, this key says that a path with children is a member itself. */
  private static final String SELF = ".";

  private ManagedFields() {}

  /** The managers of an object, in the server's order: appliers first, and the oldest first. */
  static List<Manager> of(JsonNode stored) throws CannotMergeException {
    Cursor entries = Cursor.at(stored).get("metadata.managedFields");
    if (entries.exists() && !entries.node().isArray()) {
      throw malformed(entries, "it is no list");
    }
    List<Manager> managers = new ArrayList<>();
    for (Cursor entry : entries.items()) {
      managers.add(manager(entry));
    }
    return managers;
  }

  /** The same, or none if the record is malformed: for callers that can do without. */
  static List<Manager> ifReadable(JsonNode stored) {
    try {
      return of(stored);
    } catch (CannotMergeException e) {
      return List.of();
    }
  }

  private static Manager manager(Cursor entry) throws CannotMergeException {
    Cursor operation = entry.field("operation");
    if (!operation.is("Apply") && !operation.is("Update")) {
      throw malformed(entry, "its operation is neither Apply nor Update");
    }
    if (!entry.field("manager").node().isTextual()) {
      throw malformed(entry, "it names no manager");
    }
    if (entry.has("fieldsType") && !entry.field("fieldsType").is("FieldsV1")) {
      throw malformed(entry, "its fieldsType is not FieldsV1");
    }
    return new Manager(
        entry.field("manager").textOrEmpty(),
        operation.is("Apply"),
        entry.field("apiVersion").textOrEmpty(),
        entry.field("subresource").textOrEmpty(),
        entry.field("time").time().orElse(Instant.MIN),
        new FieldSet(false, fields(entry.field("fieldsV1").node(), entry).children()));
  }

  private static FieldSet fields(JsonNode tree, Cursor entry) throws CannotMergeException {
    if (!tree.isObject()) {
      throw malformed(entry, "its fieldsV1 is not made of objects");
    }
    Map<Step, FieldSet> children = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> child : tree.properties()) {
      if (!child.getKey().equals(SELF)) {
        children.put(step(child.getKey(), entry), fields(child.getValue(), entry));
      }
    }
    return new FieldSet(tree.isEmpty() || tree.has(SELF), children);
  }

  private static Step step(String key, Cursor entry) throws CannotMergeException {
    if (key.startsWith("f:")) {
      return new Step.Field(key.substring(2));
    }
    if (key.startsWith("k:") || key.startsWith("v:")) {
      JsonNode value = json(key.substring(2));
      if (key.startsWith("k:") && value.isObject()) {
        return new Step.Keyed(value);
      }
      if (key.startsWith("v:") && value.isValueNode()) {
        return new Step.Element(value);
      }
    }
    throw malformed(entry, Words.quote(key) + " names no field and no list item");
  }

  private static JsonNode json(String text) {
    try {
      return JSON.readTree(text);
    } catch (JsonProcessingException e) {
      return JSON.missingNode();
    }
  }

  private static CannotMergeException malformed(Cursor place, String why) {
    return new CannotMergeException(place.path(), "a record of field owners is malformed: " + why);
  }
}
