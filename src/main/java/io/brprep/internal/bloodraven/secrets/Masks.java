package io.brprep.internal.bloodraven.secrets;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.brprep.internal.bloodraven.group.Annotation;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.SecretValues;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.document.Document;
import io.brprep.internal.document.Documents;
import io.brprep.internal.document.SyntaxException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Takes the secret values out of a group, for a recording, and out of a file that meets one. */
public final class Masks {
  private static final TextNode MASK = TextNode.valueOf(SecretValues.MASK);
  private static final String LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";

  /** A longer annotation may be some tool's packed copy of the manifest, with all its values. */
  private static final int LONGEST_PLAIN_ANNOTATION = 256;

  /** The operator's status may hold a digest of a Secret, such as a keyring. brprep reads none. */
  private static final Pattern DIGEST =
      Pattern.compile("(?i).*(digest|hash|fingerprint|checksum|sha256)");

  private Masks() {}

  /** A copy with the mask in place of each value that no report would show. */
  public static JsonNode masked(Cursor value) {
    if (value.node().isObject()) {
      ObjectNode copy = JsonNodeFactory.instance.objectNode();
      value.fields().forEach((name, field) -> copy.set(name, maskedField(name, field)));
      // Reports hide every variable's value. A mask costs a SKIP, so an ordinary one stays.
      Optional<String> variable = value.field("name").text();
      Optional<String> text = value.field("value").text();
      if (variable.isPresent()
          && text.isPresent()
          && !SecretValues.isSecretVariable(variable.get(), text.get())) {
        copy.put("value", text.get());
      }
      return copy;
    }
    if (value.node().isArray()) {
      ArrayNode copy = JsonNodeFactory.instance.arrayNode();
      value.items().forEach(item -> copy.add(masked(item)));
      return copy;
    }
    boolean isSecret =
        value.exists() && !value.is("") && SecretValues.hides(value.path(), value.node().asText());
    return isSecret ? MASK : value.node();
  }

  private static JsonNode maskedField(String name, Cursor field) {
    if (field.path().isWithin(FieldPath.of("status"))
        && field.text().isPresent()
        && DIGEST.matcher(name).matches()) {
      return MASK;
    }
    return switch (name) {
      case "valueFrom" -> field.node(); // the name and the key of a Secret are no secrets
      case LAST_APPLIED -> maskedManifest(field.textOrEmpty());
      case "args", "command" -> field.node().isArray() ? maskedArguments(field) : masked(field);
      default -> mayBePackedCopy(name, field) ? MASK : masked(field);
    };
  }

  private static boolean mayBePackedCopy(String name, Cursor field) {
    return field.textOrEmpty().length() > LONGEST_PLAIN_ANNOTATION
        && field.path().equals(FieldPath.of("metadata", "annotations", name))
        && !name.startsWith(Annotation.PREFIX)
        && !name.startsWith("brprep/");
  }

  private static JsonNode maskedArguments(Cursor arguments) {
    ArrayNode copy = JsonNodeFactory.instance.arrayNode();
    String previous = "";
    for (Cursor argument : arguments.items()) {
      String text = argument.node().asText();
      copy.add(SecretValues.isSecretArgument(previous, text) ? MASK : masked(argument));
      previous = text;
    }
    return copy;
  }

  /** An apply is worked out from this copy of the last manifest, so its fields must stay. */
  private static JsonNode maskedManifest(String json) {
    try {
      List<Document> documents = Documents.parse(json);
      return documents.size() == 1 && documents.get(0).root().isObject()
          ? TextNode.valueOf(masked(documents.get(0).cursor()).toString())
          : MASK;
    } catch (SyntaxException damaged) {
      return MASK;
    }
  }

  public static boolean isAnyIn(JsonNode value) {
    for (JsonNode part : value) {
      if (isAnyIn(part)) {
        return true;
      }
    }
    return value.equals(MASK);
  }

  /**
   * The manifest with a mask wherever the stored group has one, so that the two do not seem to
   * differ there. Whether they do is unknown.
   *
   * @param uncompared told each place at which a value was replaced
   */
  public static JsonNode like(JsonNode stored, Cursor manifest, Consumer<FieldPath> uncompared) {
    JsonNode written = manifest.node();
    if (stored.equals(MASK) && written.isValueNode() && manifest.exists()) {
      uncompared.accept(manifest.path());
      return MASK;
    }
    if (stored.isObject() && written.isObject()) {
      ObjectNode copy = JsonNodeFactory.instance.objectNode();
      manifest
          .fields()
          .forEach((name, field) -> copy.set(name, like(stored.path(name), field, uncompared)));
      return copy;
    }
    if (stored.isArray() && written.isArray()) {
      Map<JsonNode, JsonNode> byName = new HashMap<>();
      stored.forEach(item -> byName.putIfAbsent(item.path("name"), item));
      ArrayNode copy = JsonNodeFactory.instance.arrayNode();
      for (Cursor item : manifest.items()) {
        JsonNode partner =
            item.has("name")
                ? byName.getOrDefault(item.node().path("name"), MissingNode.getInstance())
                : stored.path(copy.size());
        copy.add(like(partner, item, uncompared));
      }
      return copy;
    }
    return written;
  }
}
