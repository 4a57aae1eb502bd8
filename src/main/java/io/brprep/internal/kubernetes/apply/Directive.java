package io.brprep.internal.kubernetes.apply;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.document.Cursor;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * An annotation, a label or a sync setting that tells a tool how to treat an object.
 *
 * @param value the part of its value that counts
 */
public record Directive(FieldPath field, String key, String value) {
  private static final Splitter COMMAS = Splitter.on(',').trimResults().omitEmptyStrings();

  /** The entries of an annotation whose value is a list with commas. */
  static List<Directive> listedIn(JsonNode object, String key) {
    Cursor annotation = Cursor.at(object).get("metadata.annotations").field(key);
    return COMMAS
        .splitToStream(annotation.textOrEmpty())
        .map(entry -> new Directive(annotation.path(), key, entry))
        .toList();
  }

  /** The first entry of such a list that is one of these. */
  static Optional<Directive> listedIn(JsonNode object, String key, Set<String> wanted) {
    return listedIn(object, key).stream().filter(entry -> wanted.contains(entry.value)).findFirst();
  }

  /** The annotation, if it has exactly this value. */
  static Optional<Directive> annotation(JsonNode object, String key, String value) {
    Cursor annotation = Cursor.at(object).get("metadata.annotations").field(key);
    return annotation.is(value)
        ? Optional.of(new Directive(annotation.path(), key, value))
        : Optional.empty();
  }

  /** The annotation or the label, if it has this value in either case. */
  static Optional<Directive> annotationOrLabel(JsonNode object, String key, String value) {
    return Stream.of("metadata.annotations", "metadata.labels")
        .map(map -> Cursor.at(object).get(map).field(key))
        .filter(entry -> entry.textOrEmpty().equalsIgnoreCase(value))
        .map(entry -> new Directive(entry.path(), key, entry.textOrEmpty()))
        .findFirst();
  }
}
