package io.brprep.internal.bloodraven.convert;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Writes a tree as YAML in a random mix of styles, with comments, anchors and merge keys. */
final class RandomYaml {
  private final Random random;
  private final Map<String, JsonNode> anchors = new LinkedHashMap<>();
  private int names;

  RandomYaml(Random random) {
    this.random = random;
  }

  String document(JsonNode root) {
    return (sometimes() ? flow(root, "") : block(root, "").stripLeading())
        + (sometimes() ? "" : "\n");
  }

  private boolean sometimes() {
    return random.nextInt(6) == 0;
  }

  private String comment() {
    return "# note" + names++ + ": {a, 'b";
  }

  /** What follows a colon or a dash in block style. */
  private String value(JsonNode value, String indent, boolean inFlow) {
    for (Map.Entry<String, JsonNode> anchor : anchors.entrySet()) {
      if (anchor.getValue().equals(value) && random.nextBoolean()) {
        return " *" + anchor.getKey() + " ";
      }
    }
    String name = "a" + names++;
    boolean anchored = random.nextInt(3) == 0;
    String deeper = indent + " ".repeat(1 + random.nextInt(4));
    String text;
    if (inFlow || value.isEmpty() || sometimes()) {
      text = " " + flow(value, deeper);
    } else {
      text = (sometimes() ? " " + comment() : "") + block(value, deeper);
    }
    if (anchored) {
      anchors.put(name, value);
    }
    return anchored ? " &" + name + text : text;
  }

  private String block(JsonNode value, String indent) {
    var text = new StringBuilder();
    List<Map.Entry<String, JsonNode>> entries =
        value.isArray()
            ? value.valueStream().map(item -> Map.entry("-", item)).toList()
            : entries(value);
    for (Map.Entry<String, JsonNode> entry : entries) {
      text.append(sometimes() ? "\n" : "")
          .append(sometimes() ? "\n" + (sometimes() ? "" : indent) + comment() : "")
          .append("\n" + indent + entry.getKey());
      JsonNode item = entry.getValue();
      if (value.isArray() && item.isObject() && !item.isEmpty() && random.nextBoolean()) {
        text.append(" ").append(block(item, indent + "  ").stripLeading());
      } else {
        text.append(value(item, indent, false)).append(sometimes() ? "  " + comment() : "");
      }
    }
    return text.toString();
  }

  private String flow(JsonNode value, String indent) {
    if (value.isValueNode()) {
      return value.asText().matches("[a-z][a-z-]{5,}") && random.nextBoolean()
          ? value.asText()
          : value.toString();
    }
    boolean manyLines = random.nextInt(3) == 0;
    List<String> parts = new ArrayList<>();
    if (value.isArray()) {
      value.forEach(item -> parts.add(gap(manyLines, indent) + value(item, indent, true)));
    }
    for (Map.Entry<String, JsonNode> entry : entries(value)) {
      parts.add(gap(manyLines, indent) + entry.getKey() + value(entry.getValue(), indent, true));
    }
    String inside =
        String.join(",", parts)
            + (!parts.isEmpty() && sometimes() ? "," : "")
            + gap(manyLines, indent);
    return value.isArray() ? "[" + inside + "]" : "{" + inside + "}";
  }

  private String gap(boolean manyLines, String indent) {
    return manyLines ? (sometimes() ? " " + comment() : "") + "\n " + indent : "";
  }

  /** The keys in any order, some of them perhaps through a merge. */
  private List<Map.Entry<String, JsonNode>> entries(JsonNode value) {
    List<Map.Entry<String, JsonNode>> entries = new ArrayList<>();
    value
        .properties()
        .forEach(field -> entries.add(Map.entry(field.getKey() + ":", field.getValue())));
    Collections.shuffle(entries, random);
    if (value instanceof ObjectNode object && entries.size() > 1 && sometimes()) {
      JsonNode merged =
          anchors.values().stream()
              .filter(other -> other.isObject() && !other.isEmpty())
              .filter(other -> other.propertyStream().allMatch(field -> value.has(field.getKey())))
              .findFirst()
              .orElseGet(() -> object.deepCopy().retain(value.fieldNames().next()));
      entries.removeIf(
          entry -> entry.getValue().equals(merged.get(entry.getKey().replace(":", ""))));
      entries.add(0, Map.entry("<<:", sometimes() ? object.arrayNode().add(merged) : merged));
    }
    return entries;
  }
}
