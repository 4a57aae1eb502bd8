package io.brprep.internal.kubernetes.schema;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.core.SecretValues;
import io.brprep.internal.core.Words;
import io.brprep.internal.document.Cursor;
import java.util.stream.Stream;

/** Showing values in messages. */
public final class Values {
  private static final int TELLING_LENGTH = 16;

  private Values() {}

  /** A message about a value, without that value if it is secret. */
  public static String masking(Cursor value, String message) {
    return isSecret(value) ? message.replace(show(value.node()), SecretValues.HIDDEN) : message;
  }

  /** Whether a text that was made from this value quotes a secret part of it. */
  public static boolean leaks(Cursor value, String text) {
    if (value.node().isContainerNode()) {
      return Stream.concat(value.items().stream(), value.fields().values().stream())
          .anyMatch(part -> leaks(part, text));
    }
    String secret = value.node().asText();
    // A message may cut a value short, so its beginning is enough.
    String beginning = secret.substring(0, Math.min(secret.length(), TELLING_LENGTH));
    return !secret.isEmpty() && isSecret(value) && text.contains(beginning);
  }

  private static boolean isSecret(Cursor value) {
    return value.node().isValueNode()
        && !value.node().isNull()
        && SecretValues.hides(value.path(), value.node().asText());
  }

  /** A value as a message names it. */
  public static String show(JsonNode value) {
    if (value.isContainerNode()) {
      return (value.isArray() ? Type.LIST : Type.OBJECT).description();
    }
    return value.isTextual() ? Words.quote(value.textValue()) : value.asText();
  }
}
