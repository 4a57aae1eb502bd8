package io.brprep.internal.source.recording;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.core.RecentAnswers;
import java.io.IOException;

/**
 * Reads a tree in which equal parts are one object, so nobody may edit it. Most of a recording is
 * replicas of a few pods and nodes.
 */
final class SharedTrees {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  private final RecentAnswers<JsonNode, JsonNode> seen = new RecentAnswers<>(4096, part -> part);
  private final JsonParser parser;

  private SharedTrees(JsonParser parser) {
    this.parser = parser;
  }

  /** The one value that the parser has, or a missing node if it has none. */
  static JsonNode read(JsonParser parser) throws IOException {
    JsonNode tree =
        parser.nextToken() == null ? NODES.missingNode() : new SharedTrees(parser).value();
    if (parser.nextToken() != null) {
      throw new JsonParseException(parser, "more follows the first value");
    }
    return tree;
  }

  private JsonNode value() throws IOException {
    if (parser.hasToken(JsonToken.START_OBJECT)) {
      ObjectNode object = NODES.objectNode();
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        parser.nextToken();
        object.set(name, value());
      }
      return seen.apply(object);
    }
    if (parser.hasToken(JsonToken.START_ARRAY)) {
      ArrayNode array = NODES.arrayNode();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        array.add(value());
      }
      return seen.apply(array);
    }
    return parser.hasToken(JsonToken.VALUE_STRING)
        ? seen.apply(NODES.textNode(parser.getText()))
        : parser.readValueAsTree();
  }
}
