package io.brprep.internal.bloodraven.secrets;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Sets;
import io.brprep.internal.bloodraven.group.decode.Secrets;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.apply.Applied;
import io.brprep.internal.kubernetes.apply.Apply;
import io.brprep.internal.kubernetes.apply.ApplyFlags;
import io.brprep.internal.kubernetes.apply.Scale;
import io.brprep.internal.kubernetes.apply.Target;
import io.brprep.internal.kubernetes.schema.Schema;
import io.brprep.internal.kubernetes.schema.Type;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Secrets whose values are in the file. Each is applied as a group is, by its own managers. */
final class PlainSecrets {
  private static final String DATA = "data";
  private static final String STRING_DATA = "stringData";
  private static final Schema SCHEMA =
      Schema.builder(Type.OBJECT)
          .field(DATA, Schema.ANYTHING)
          .field(STRING_DATA, Schema.ANYTHING)
          .build();

  private PlainSecrets() {}

  static SecretUpdate update(SecretSource source, StoredSecret stored, ApplyFlags flags) {
    Optional<JsonNode> written = asStored(source.object());
    if (written.isEmpty()) {
      Gap gap = gap(source, "the server refuses it: a value is no text, or in data is not base64");
      return new SecretUpdate(Set.of(), Optional.of(gap), Fact.unknown(gap));
    }
    return stored
        .secret()
        .fold(
            old -> replacing(old, source, stored.live(), flags, written.get()),
            gap -> inDoubt(gap, written.get()));
  }

  private static SecretUpdate replacing(
      Optional<JsonNode> old,
      SecretSource source,
      boolean live,
      ApplyFlags flags,
      JsonNode written) {
    if (old.flatMap(Secrets::inPlaceOfValues).isPresent()) {
      return inDoubt(gap(source, "a recording holds no values to compare it with"), written);
    }
    Optional<JsonNode> before = old.flatMap(PlainSecrets::asStored);
    if (old.isPresent() && before.isEmpty()) {
      return inDoubt(gap(source, "a stored value is no text, or in data is not base64"), written);
    }
    Applied applied;
    try {
      var target = new Target(SCHEMA, List.of(DATA, STRING_DATA), before, live, (from, to) -> true);
      Map<String, String> oldData = before.map(PlainSecrets::data).orElse(Map.of());
      Scale<Set<String>> byChangedKeys =
          new Scale<>(
              result -> changedKeys(oldData, data(asStored(result).orElse(written))),
              Comparator.comparingInt(Set::size));
      applied = Apply.of(source.object(), target, flags, byChangedKeys);
    } catch (UnusableException e) {
      return inDoubt(gap(source, "its last-applied annotation is damaged"), written);
    }
    JsonNode after = asStored(applied.object()).orElse(written);
    Set<String> changed = changedKeys(before.map(PlainSecrets::data).orElse(Map.of()), data(after));
    boolean immutable = before.filter(secret -> secret.path("immutable").asBoolean()).isPresent();
    Optional<String> doubt =
        immutable && !changed.isEmpty()
            ? Optional.of("the server refuses new values, since the stored one is immutable")
            : doubtAbout(applied);
    return new SecretUpdate(
        changed, doubt.map(why -> gap(source, why)), Fact.known(Optional.of(Secrets.from(after))));
  }

  private static Optional<String> doubtAbout(Applied applied) {
    if (!applied.refusals().isEmpty()) {
      return Optional.of("the server refuses to apply its " + applied.refusals().get(0).field());
    }
    return applied.gap().filter(gap -> gap.cause().isSkip()).map(Gap::why);
  }

  private static SecretUpdate inDoubt(Gap gap, JsonNode written) {
    return new SecretUpdate(
        Set.of(), Optional.of(gap), Fact.known(Optional.of(Secrets.from(written))));
  }

  private static Set<String> changedKeys(Map<String, String> before, Map<String, String> after) {
    return Sets.union(before.keySet(), after.keySet()).stream()
        .filter(key -> !Objects.equals(before.get(key), after.get(key)))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private static Map<String, String> data(JsonNode secret) {
    return Cursor.at(secret).field(DATA).textMap();
  }

  /**
   * The Secret as the server keeps it: stringData is laid over data, and equal bytes have equal
   * base64. Empty if the server cannot read a value.
   */
  private static Optional<JsonNode> asStored(JsonNode secret) {
    Map<String, byte[]> values = new TreeMap<>();
    for (String field : List.of(DATA, STRING_DATA)) {
      if (secret.hasNonNull(field) && !secret.get(field).isObject()) {
        return Optional.empty();
      }
      for (Map.Entry<String, JsonNode> entry : secret.path(field).properties()) {
        Optional<byte[]> bytes = bytes(entry.getValue(), field.equals(DATA));
        if (bytes.isEmpty()) {
          return Optional.empty();
        }
        values.put(entry.getKey(), bytes.get());
      }
    }
    ObjectNode copy = secret.<ObjectNode>deepCopy().without(STRING_DATA);
    ObjectNode data = copy.putObject(DATA);
    values.forEach((key, bytes) -> data.put(key, Base64.getEncoder().encodeToString(bytes)));
    return Optional.of(copy);
  }

  /** Go reads a null as an empty text, and passes over line breaks in base64. */
  private static Optional<byte[]> bytes(JsonNode value, boolean encoded) {
    if (!value.isTextual() && !value.isNull()) {
      return Optional.empty();
    }
    String text = value.asText("");
    try {
      return Optional.of(
          encoded
              ? Base64.getDecoder().decode(text.replace("\n", "").replace("\r", ""))
              : text.getBytes(UTF_8));
    } catch (IllegalArgumentException notBase64) {
      return Optional.empty();
    }
  }

  private static Gap gap(SecretSource source, String why) {
    return new Gap(Gap.Cause.FAILED, "secret " + source.secret(), why);
  }
}
