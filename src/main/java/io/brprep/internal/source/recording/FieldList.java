package io.brprep.internal.source.recording;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The fields to keep of a value, written as in {@code spec(nodeName volumes(name emptyDir()))}.
 *
 * <ul>
 *   <li>A bare name keeps the whole field. A {@code *} at its start or end stands for any text.
 *   <li>{@code name(...)} keeps only the listed fields of it, or of each of its items.
 *   <li>{@code name[A B]} keeps the {@code name} and {@code value} of the items named A and B.
 * </ul>
 *
 * A name that is listed twice keeps what either mention does.
 */
final class FieldList {
  private static final Pattern TOKEN = Pattern.compile("[()\\[\\]]|[^()\\[\\]\\s]+");

  private final Map<String, FieldList> named = new HashMap<>();
  private final Map<String, FieldList> byPattern = new HashMap<>();
  private final Set<String> items = new HashSet<>();
  private boolean whole;

  private FieldList() {}

  static FieldList of(String text) {
    var root = new FieldList();
    root.add(new ArrayDeque<>(TOKEN.matcher(text).results().map(it -> it.group()).toList()));
    return root;
  }

  private void add(Deque<String> tokens) {
    while (!tokens.isEmpty() && !tokens.element().equals(")")) {
      String name = tokens.remove();
      FieldList field =
          name.contains("*")
              ? byPattern.computeIfAbsent(name, unused -> new FieldList())
              : named.computeIfAbsent(name, unused -> new FieldList());
      String following = tokens.isEmpty() ? "" : tokens.element();
      if (following.equals("(")) {
        tokens.remove();
        field.add(tokens);
        tokens.remove();
      } else if (following.equals("[")) {
        tokens.remove();
        for (String item = tokens.remove(); !item.equals("]"); item = tokens.remove()) {
          field.items.add(item);
        }
        field.add(new ArrayDeque<>(List.of("name", "value")));
      } else {
        field.whole = true;
      }
    }
  }

  /** What is kept of one field, if anything is. */
  Optional<FieldList> field(String name) {
    FieldList exact = whole ? this : named.get(name);
    if (exact != null) {
      return Optional.of(exact);
    }
    for (Map.Entry<String, FieldList> pattern : byPattern.entrySet()) {
      String part = pattern.getKey().replace("*", "");
      if (pattern.getKey().startsWith("*") ? name.endsWith(part) : name.startsWith(part)) {
        return Optional.of(pattern.getValue());
      }
    }
    return Optional.empty();
  }

  /** A new object. The fields that it keeps whole are shared with the given one. */
  ObjectNode keptOf(JsonNode object) {
    ObjectNode kept = JsonNodeFactory.instance.objectNode();
    for (Map.Entry<String, JsonNode> entry : object.properties()) {
      field(entry.getKey())
          .ifPresent(list -> kept.set(entry.getKey(), list.part(entry.getValue())));
    }
    return kept;
  }

  private JsonNode part(JsonNode value) {
    if (whole || value.isNull()) {
      return value;
    }
    if (!value.isArray()) {
      return keptOf(value);
    }
    ArrayNode kept = JsonNodeFactory.instance.arrayNode();
    for (JsonNode item : value) {
      if (items.isEmpty() || items.contains(item.path("name").asText())) {
        kept.add(part(item));
      }
    }
    return kept;
  }
}
