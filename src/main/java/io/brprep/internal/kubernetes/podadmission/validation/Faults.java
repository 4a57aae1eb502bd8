package io.brprep.internal.kubernetes.podadmission.validation;

import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Located;
import io.brprep.internal.core.Words;
import io.brprep.internal.document.Cursor;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Collects what the API server refuses in a container, and what brprep cannot judge in it. */
public final class Faults {
  private final List<Located<String>> refused = new ArrayList<>();
  private final List<FieldPath> unjudged = new ArrayList<>();

  /** What is wrong, at each field that is refused. */
  public List<Located<String>> refused() {
    return List.copyOf(refused);
  }

  /** The fields that are not modelled, or that only some versions of Kubernetes take. */
  public List<FieldPath> unjudged() {
    return List.copyOf(unjudged);
  }

  void refuse(FieldPath field, String problem) {
    refused.add(new Located<>(problem, field));
  }

  void refuse(Cursor field, String problem) {
    refuse(field.path(), problem);
  }

  void cannotJudge(FieldPath field) {
    unjudged.add(field);
  }

  /** Whatever an object has beside these fields is not judged. */
  void knowsOnly(Cursor object, Collection<String> fields) {
    object
        .fields()
        .forEach(
            (name, value) -> {
              if (value.exists() && !fields.contains(name)) {
                cannotJudge(value.path());
              }
            });
  }

  /** A text that must be set, and must pass a test. */
  void required(Cursor field, Predicate<String> isValid, String expected) {
    if (isUnset(field)) {
      refuse(field, "is required");
    }
    optional(field, isValid, expected);
  }

  /** A text that must pass a test if it is set. */
  void optional(Cursor field, Predicate<String> isValid, String expected) {
    if (!isUnset(field) && field.text().filter(isValid).isEmpty()) {
      refuse(field, Words.quote(field.node().asText()) + " is not " + expected);
    }
  }

  void oneOf(Cursor field, String... words) {
    optional(field, List.of(words)::contains, "one of " + String.join(", ", words));
  }

  /** A whole number between two bounds, both included, if it is set. */
  void within(Cursor field, long least, long most) {
    if (field.exists()
        && field.integer().filter(number -> least <= number && number <= most).isEmpty()) {
      refuse(field, "must be a number from %s to %s".formatted(least, most));
    }
  }

  /** An object that must have exactly one of some fields. */
  void exactlyOne(Cursor object, List<String> fields) {
    if (fields.stream().filter(object::has).count() != 1) {
      refuse(object, "must have exactly one of " + String.join(", ", fields));
    }
  }

  /** Texts of which no two may be equal. */
  void distinct(Stream<Cursor> fields) {
    Set<String> seen = new HashSet<>();
    fields.forEach(
        field ->
            field
                .text()
                .filter(text -> !seen.add(text))
                .ifPresent(text -> refuse(field, Words.quote(text) + " is used twice")));
  }

  private static boolean isUnset(Cursor field) {
    return !field.exists() || field.is("");
  }
}
