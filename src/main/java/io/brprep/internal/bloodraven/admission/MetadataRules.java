package io.brprep.internal.bloodraven.admission;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.core.Rule;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.schema.Defaults;
import io.brprep.internal.kubernetes.schema.Format;
import io.brprep.internal.kubernetes.schema.Visit;
import io.brprep.internal.kubernetes.values.Names;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The syntax that Kubernetes asks of any object's metadata. */
final class MetadataRules {
  private static final int MAX_ANNOTATION_BYTES = 256 * 1024;
  private static final int MAX_GENERATED_PREFIX = 58;
  private static final Pattern NO_PATH_SEGMENT = Pattern.compile("^\\.\\.?\\z|[/%]");
  private static final String QUALIFIED =
      "must be up to 63 letters, digits and inner - _ or ., perhaps after a DNS name and a slash";
  private static final String SUBDOMAIN = "must be a lower-case DNS name of at most 253 characters";

  private MetadataRules() {}

  static void addTo(RuleBook book) {
    book.at("namespace", MetadataRules::namespace);
    for (String place : List.of("creationTimestamp", "deletionTimestamp", "managedFields[].time")) {
      book.at(place, MetadataRules::time);
    }
    book.at("labels", MetadataRules::labels);
    book.at("annotations", MetadataRules::annotations);
    book.at("finalizers", MetadataRules::finalizers);
    book.require(
        "ownerReferences",
        owners ->
            owners.items().stream().filter(owner -> owner.field("controller").isTrue()).count()
                <= 1,
        "only one owner may be the controller");
  }

  /** A group's metadata without its nulls, and with a name if a prefix stands in for one. */
  static JsonNode decoded(JsonNode group) {
    JsonNode metadata =
        Defaults.apply(
            Bundled.METADATA,
            group.hasNonNull("metadata")
                ? group.get("metadata")
                : JsonNodeFactory.instance.objectNode());
    generatedName(Cursor.at(metadata)).ifPresent(name -> ((ObjectNode) metadata).put("name", name));
    return metadata;
  }

  /** A name like the one that the server would generate, which the definition's rules then see. */
  private static Optional<String> generatedName(Cursor metadata) {
    return metadata
        .field("generateName")
        .text()
        .filter(prefix -> !metadata.has("name") || metadata.field("name").is(""))
        .map(
            prefix ->
                prefix.substring(0, Math.min(prefix.length(), MAX_GENERATED_PREFIX)) + "xxxxx");
  }

  static void identity(Visit visit) {
    Cursor name = visit.value().field("name");
    Cursor prefix = visit.value().field("generateName");
    if (!name.exists() || name.is("")) {
      visit.refuse(Rule.MISSING_FIELD.about(name.path(), "is required"));
    }
    if (!name.text().map(Names::isSubdomain).orElse(true)) {
      invalid(visit, name, SUBDOMAIN);
    }
    // A prefix may end in a hyphen; the server checks it with a letter for its last two characters.
    if (!prefix.text().map(text -> Names.isSubdomain(text.replaceFirst(".-$", "a"))).orElse(true)) {
      invalid(visit, prefix, SUBDOMAIN);
    }
  }

  /** An embedded object needs no name, and may have any that fits in a URL's path. */
  static void embeddedIdentity(Visit visit) {
    Cursor name = visit.value().field("name");
    if (NO_PATH_SEGMENT.matcher(name.textOrEmpty()).find()) {
      invalid(visit, name, "must not be . or .., nor hold / or %");
    }
  }

  private static void namespace(Visit visit) {
    Cursor namespace = visit.value();
    if (!namespace.text().map(Names::isDnsLabel).orElse(true)) {
      invalid(visit, namespace, "must be up to 63 lower-case letters, digits and inner hyphens");
    }
  }

  private static void time(Visit visit) {
    Format.DATE_TIME
        .fault(visit.value().node())
        .ifPresent(fault -> invalid(visit, visit.value(), fault));
  }

  private static void labels(Visit visit) {
    visit
        .value()
        .fields()
        .forEach(
            (key, value) -> {
              if (!Names.isQualifiedName(key)) {
                invalid(visit, value, "the key " + QUALIFIED);
              }
              if (!Names.isLabelValue(value.textOrEmpty())) {
                invalid(
                    visit, value, "the value must be up to 63 letters, digits and inner - _ or .");
              }
            });
  }

  private static void annotations(Visit visit) {
    long bytes = 0;
    for (Map.Entry<String, Cursor> annotation : visit.value().fields().entrySet()) {
      if (!Names.isQualifiedName(annotation.getKey().toLowerCase(Locale.ROOT))) {
        invalid(visit, annotation.getValue(), "the key " + QUALIFIED);
      }
      bytes += (annotation.getKey() + annotation.getValue().textOrEmpty()).getBytes(UTF_8).length;
    }
    if (bytes > MAX_ANNOTATION_BYTES) {
      invalid(
          visit,
          visit.value(),
          "may total %s bytes, not %s".formatted(MAX_ANNOTATION_BYTES, bytes));
    }
  }

  private static void finalizers(Visit visit) {
    for (Cursor finalizer : visit.value().items()) {
      if (finalizer.node().isTextual() && !Names.isQualifiedName(finalizer.textOrEmpty())) {
        invalid(visit, finalizer, QUALIFIED);
      }
    }
    if (visit.value().texts().containsAll(List.of("orphan", "foregroundDeletion"))) {
      invalid(visit, visit.value(), "may not hold both orphan and foregroundDeletion");
    }
  }

  private static void invalid(Visit visit, Cursor culprit, String fault) {
    visit.refuse(Rule.INVALID_VALUE.about(culprit.path(), fault));
  }
}
