package io.brprep.internal.bloodraven.change;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.google.common.hash.Hashing;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Binds evidence to one change in one cluster. Users keep evidence files, so the encoding never
 * changes, and a test pins its value. The digest is the SHA-256 of a list: the namespace, the name,
 * the stored group's uid (or empty text), the stored spec (or null) and the proposed spec, both
 * defaulted. The sorted names of any operation, request and changed Secrets follow.
 *
 * <ul>
 *   <li>A text is its length in UTF-8 bytes, {@code :}, and those bytes.
 *   <li>A number, a boolean or null is its literal and {@code ;}. A number is in plain decimals,
 *       without trailing zeros.
 *   <li>A list is its items in square brackets.
 *   <li>An object is, in braces, each key as a text followed by its value, in the order of the
 *       keys.
 * </ul>
 */
public final class ChangeDigest {
  private ChangeDigest() {}

  /**
   * The two defaulted specs of a change, as the digest encodes them. That is far smaller than their
   * trees.
   */
  public record Specs(String encoded) {
    /** An absent spec counts as null. */
    public static Specs of(JsonNode stored, JsonNode proposed) {
      var out = new StringBuilder();
      encode(stored, out);
      encode(proposed, out);
      return new Specs(out.toString());
    }

    /** A spec may hold secret values. */
    @Override
    public String toString() {
      return "two specs";
    }
  }

  /**
   * The digest of a change to one group.
   *
   * @param beyondSpec the operation, requests and Secrets' names, which count only if there are any
   */
  public static String of(
      ObjectId group, Optional<String> storedUid, Specs specs, List<String> beyondSpec) {
    var out = new StringBuilder("[");
    Stream.of(group.namespace(), group.name(), storedUid.orElse(""))
        .forEach(text -> encode(text, out));
    out.append(specs.encoded());
    beyondSpec.stream().sorted().forEach(text -> encode(text, out));
    return hash(out.append(']'));
  }

  /**
   * The digest of one change to many groups.
   *
   * @param goals for each group in order, its name, its uid and the digest of its spec to be
   */
  public static String ofCampaign(Optional<String> operation, List<List<String>> goals) {
    ArrayNode campaign =
        JsonNodeFactory.instance.arrayNode().add("waves").add(operation.orElse(""));
    for (List<String> goal : goals) {
      goal.forEach(campaign.addArray()::add);
    }
    return of(campaign);
  }

  /** The digest of one defaulted spec, by which a watch knows that it has been stored. */
  public static String ofSpec(JsonNode spec) {
    return of(spec);
  }

  private static String of(JsonNode value) {
    var out = new StringBuilder();
    encode(value, out);
    return hash(out);
  }

  private static String hash(StringBuilder encoded) {
    return "sha256:" + Hashing.sha256().hashString(encoded, UTF_8);
  }

  private static void encode(JsonNode value, StringBuilder out) {
    if (value.isObject()) {
      out.append('{');
      value
          .propertyStream()
          .sorted(Map.Entry.comparingByKey())
          .forEach(
              field -> {
                encode(field.getKey(), out);
                encode(field.getValue(), out);
              });
      out.append('}');
    } else if (value.isArray()) {
      out.append('[');
      value.forEach(item -> encode(item, out));
      out.append(']');
    } else if (value.isTextual()) {
      encode(value.textValue(), out);
    } else {
      String literal =
          value.isNumber()
              ? value.decimalValue().stripTrailingZeros().toPlainString()
              : value.asText("null");
      out.append(literal).append(';');
    }
  }

  private static void encode(String text, StringBuilder out) {
    out.append(text.getBytes(UTF_8).length).append(':').append(text);
  }
}
