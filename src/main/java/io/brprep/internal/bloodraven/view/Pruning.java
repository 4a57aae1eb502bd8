package io.brprep.internal.bloodraven.view;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import io.brprep.internal.core.Memo;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The fields of an object that are passed over while it is parsed, so no tree is built for them.
 */
public final class Pruning {
  public static final Pruning NONE = new Pruning();

  public static final Pruning GROUP = of("metadata.managedFields");

  /** Of a listed group's owners only those of the spec count, and only for when they wrote. */
  public static final Pruning LISTED_GROUP =
      of(
          """
          metadata.managedFields.fieldsV1.f:metadata metadata.managedFields.fieldsV1.f:status
          metadata.managedFields.fieldsV1.f:spec.f:sites metadata.managedFields.fieldsV1.f:spec.f:backup
          """);

  public static final Pruning NEIGHBOUR = of("metadata.managedFields metadata.annotations status");
  public static final Pruning BUDGET =
      of("metadata.managedFields metadata.annotations status.conditions");
  public static final Pruning NODE =
      of(
          """
          metadata.managedFields metadata.annotations status.addresses status.capacity status.images
          status.nodeInfo status.volumesAttached status.volumesInUse
          """);
  public static final Pruning POD =
      of(
          """
          metadata.managedFields metadata.annotations spec.volumes.projected
          spec.containers.args spec.containers.command spec.containers.env
          spec.containers.livenessProbe spec.containers.readinessProbe spec.containers.volumeMounts
          spec.initContainers.args spec.initContainers.command spec.initContainers.env
          spec.initContainers.volumeMounts status.containerStatuses.volumeMounts
          """);

  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  /** The objects of a list repeat their images, amounts and labels, which are then held once. */
  private static final Memo<JsonNode> TEXTS = new Memo<>(NODES::textNode);

  private final Set<String> skipped = new HashSet<>();
  private final Map<String, Pruning> inside = new HashMap<>();

  private Pruning() {}

  /** Dotted paths, parted by white space. A list on the way stands for each of its items. */
  static Pruning of(String paths) {
    var root = new Pruning();
    for (String path : Splitter.onPattern("\\s").omitEmptyStrings().split(paths)) {
      List<String> steps = Splitter.on('.').splitToList(path);
      Pruning parent = root;
      for (String step : steps.subList(0, steps.size() - 1)) {
        parent = parent.inside.computeIfAbsent(step, unused -> new Pruning());
      }
      parent.skipped.add(steps.get(steps.size() - 1));
    }
    return root;
  }

  /** Reads the value at the parser's current token. */
  public JsonNode read(JsonParser parser) throws IOException {
    if (parser.hasToken(JsonToken.START_OBJECT)) {
      ObjectNode object = NODES.objectNode();
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        parser.nextToken();
        if (skipped.contains(name)) {
          parser.skipChildren();
        } else {
          object.set(name, inside.getOrDefault(name, NONE).read(parser));
        }
      }
      return object;
    }
    if (parser.hasToken(JsonToken.START_ARRAY)) {
      ArrayNode array = NODES.arrayNode();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        array.add(read(parser));
      }
      return array;
    }
    return parser.hasToken(JsonToken.VALUE_STRING)
        ? TEXTS.apply(parser.getText())
        : parser.readValueAsTree();
  }
}
