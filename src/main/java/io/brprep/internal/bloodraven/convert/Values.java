package io.brprep.internal.bloodraven.convert;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How 1.8 spells the values of 1.6. A value that 1.6 refuses is left for admission to report. */
final class Values {
  private static final Pattern TIME =
      Pattern.compile(
          "(\\d{4}-\\d\\d-\\d\\d)[T ](\\d\\d:\\d\\d:\\d\\d)(?:\\.\\d+)?(Z|[+-]\\d\\d:\\d\\d)?");

  private Values() {}

  static boolean isZero(JsonNode value) {
    return value.isIntegralNumber() && value.longValue() == 0;
  }

  static boolean isEmptyText(JsonNode value) {
    return "".equals(value.textValue());
  }

  static UnaryOperator<JsonNode> respelt(Map<String, String> newByOld) {
    return value ->
        value.isTextual()
            ? TextNode.valueOf(newByOld.getOrDefault(value.textValue(), value.textValue()))
            : value;
  }

  static UnaryOperator<JsonNode> withUnit(String unit) {
    return value -> value.isIntegralNumber() ? TextNode.valueOf(value.asText() + unit) : value;
  }

  /** A size is text, without a sign. */
  static JsonNode size(JsonNode value) {
    return value.isNumber() || value.isTextual()
        ? TextNode.valueOf(value.asText().replaceFirst("^\\+", ""))
        : value;
  }

  /** A time has a zone and whole seconds. Without a zone it was UTC. */
  static JsonNode time(JsonNode value) {
    Matcher time = TIME.matcher(value.asText().strip());
    if (!time.matches()) {
      return value;
    }
    String zone = time.group(3) == null ? "Z" : time.group(3);
    return TextNode.valueOf(time.group(1) + "T" + time.group(2) + zone);
  }
}
