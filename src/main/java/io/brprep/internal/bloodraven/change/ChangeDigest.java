package io.brprep.internal.bloodraven.change;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.util.List;
import java.util.Map;
import java.util.Optional;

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
   * The digest of a change between two defaulted specs. An absent one counts as null.
   *
   * @param beyondSpec the operation, requests and Secrets' names, which count only if there are any
   */
  public static String of(
      ObjectId group,
      Optional<String> storedUid,
      JsonNode storedSpec,
      JsonNode proposedSpec,
      List<String> beyondSpec) {
    ArrayNode change =
        JsonNodeFactory.instance
            .arrayNode()
            .add(group.namespace())
            .add(group.name())
            .add(storedUid.orElse(""))
            .add(storedSpec)
            .add(proposedSpec);
    beyondSpec.stream().sorted().forEach(change::add);
    return of(change);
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
    Hasher hasher = Hashing.sha256().newHasher();
    encode(value, hasher);
    return "sha256:" + hasher.hash();
  }

  private static void encode(JsonNode value, Hasher hasher) {
    if (value.isObject()) {
      hasher.putString("{", UTF_8);
      value
          .propertyStream()
          .sorted(Map.Entry.comparingByKey())
          .forEach(
              field -> {
                encode(TextNode.valueOf(field.getKey()), hasher);
                encode(field.getValue(), hasher);
              });
      hasher.putString("}", UTF_8);
    } else if (value.isArray()) {
      hasher.putString("[", UTF_8);
      value.forEach(item -> encode(item, hasher));
      hasher.putString("]", UTF_8);
    } else if (value.isTextual()) {
      byte[] bytes = value.textValue().getBytes(UTF_8);
      hasher.putString(bytes.length + ":", UTF_8).putBytes(bytes);
    } else {
      String literal =
          value.isNumber()
              ? value.decimalValue().stripTrailingZeros().toPlainString()
              : value.asText("null");
      hasher.putString(literal + ";", UTF_8);
    }
  }
}
