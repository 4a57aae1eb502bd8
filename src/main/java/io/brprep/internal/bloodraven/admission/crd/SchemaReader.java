package io.brprep.internal.bloodraven.admission.crd;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.bloodraven.admission.Bundled;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.core.Words;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.schema.Defaults;
import io.brprep.internal.kubernetes.schema.Keyword;
import io.brprep.internal.kubernetes.schema.Schema;
import io.brprep.internal.kubernetes.schema.Type;
import io.brprep.internal.kubernetes.schema.cel.Expressions;
import io.brprep.internal.kubernetes.schema.cel.ValidationRule;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/** Turns the structural OpenAPI schemas of one definition into {@link Schema}s. */
final class SchemaReader {
  private static final Schema TEXT = Schema.builder(Type.STRING).build();

  /** Under {@code additionalProperties: true} any value goes, but no field of it is declared. */
  private static final Schema UNDECLARED =
      Schema.builder(Type.ANY).trait(Schema.Trait.NULLABLE).build();

  private final String source;
  private final Patterns patterns = new Patterns();
  private final Expressions expressions = new Expressions();

  /** Messages refer to the definition as {@code source}. */
  SchemaReader(String source) {
    this.source = source;
  }

  /** The schema of a whole group. Its metadata is judged apart, but for the bounds on its name. */
  Schema root(Cursor json) {
    Schema.Builder metadata = Schema.builder(Type.OBJECT).trait(Schema.Trait.OPEN);
    for (String name : List.of("name", "generateName")) {
      Cursor bounds = json.get("properties.metadata.properties").field(name);
      metadata.field(name, bounds.exists() ? read(bounds) : TEXT);
    }
    return builder(json)
        .field("apiVersion", TEXT)
        .field("kind", TEXT)
        .field("metadata", metadata.build())
        .build();
  }

  private Schema read(Cursor json) {
    Schema.Builder schema = builder(json);
    if (json.field("x-kubernetes-embedded-resource").isTrue()) {
      schema
          .field("apiVersion", typeName(json.get("properties.apiVersion"), "^[^/]*(/[^/]*|[^/])$"))
          .field(
              "kind",
              typeName(json.get("properties.kind"), "^(?i)[a-z]([a-z0-9-]{0,61}[a-z0-9])?$"))
          .field("metadata", Bundled.embeddedMetadata())
          .require("apiVersion")
          .require("kind");
    }
    return schema.build();
  }

  private Schema typeName(Cursor declared, String syntax) {
    return (declared.exists() ? builder(declared) : Schema.builder(Type.STRING))
        .constraint(patterns.matching(syntax))
        .build();
  }

  private Schema.Builder builder(Cursor json) {
    Schema.Builder schema = Schema.builder(type(json));
    addTraits(json, schema);
    addChildren(json, schema);
    addBounds(json, schema);
    json.field("default").present().ifPresent(value -> schema.defaultValue(value.node()));
    json.field("format").text().ifPresent(format -> Formats.add(format, schema));
    json.field("pattern").text().map(patterns::matching).ifPresent(schema::constraint);
    for (Combination.Kind kind : Combination.Kind.values()) {
      Cursor choices = json.field(kind.keyword());
      List<Cursor> each = choices.node().isObject() ? List.of(choices) : choices.items();
      if (!each.isEmpty()) {
        schema.constraint(new Combination(kind, each.stream().map(this::read).toList()));
      }
    }
    for (Cursor rule : json.field("x-kubernetes-validations").items()) {
      schema.constraint(new ValidationRule(rule, expressions));
    }
    return schema;
  }

  private static void addTraits(Cursor json, Schema.Builder schema) {
    if (json.field("nullable").isTrue()) {
      schema.trait(Schema.Trait.NULLABLE);
    }
    if (json.field("x-kubernetes-preserve-unknown-fields").isTrue()) {
      schema.trait(Schema.Trait.OPEN).trait(Schema.Trait.SCHEMALESS);
    }
    if (json.field("x-kubernetes-list-type").is("set")) {
      schema.trait(Schema.Trait.SET);
    }
    json.field("x-kubernetes-list-map-keys").texts().forEach(schema::key);
    if (json.field("x-kubernetes-map-type").is("atomic")) {
      schema.trait(Schema.Trait.ATOMIC);
    }
    if (!hasKnownMergeType(json)) {
      schema.trait(Schema.Trait.UNMERGEABLE);
    }
  }

  private static boolean hasKnownMergeType(Cursor json) {
    String list = json.field("x-kubernetes-list-type").text().orElse("atomic");
    String map = json.field("x-kubernetes-map-type").text().orElse("granular");
    boolean keyed = !json.field("x-kubernetes-list-map-keys").texts().isEmpty();
    return (keyed ? list.equals("map") : list.equals("atomic") || list.equals("set"))
        && (map.equals("granular") || map.equals("atomic"));
  }

  private void addChildren(Cursor json, Schema.Builder schema) {
    json.field("properties").fields().forEach((name, field) -> schema.field(name, read(field)));
    json.field("required").texts().forEach(schema::require);
    for (Cursor element : List.of(json.field("items"), json.field("additionalProperties"))) {
      if (element.node().isObject()) {
        schema.element(read(element));
      } else if (element.isTrue()) {
        schema.element(UNDECLARED);
      }
    }
  }

  private static void addBounds(Cursor json, Schema.Builder schema) {
    if (!json.field("enum").items().isEmpty()) {
      JsonNode choices = Defaults.apply(Schema.ANYTHING, json.field("enum").node());
      schema.keyword(new Keyword.Choice(choices.valueStream().toList()));
    }
    number(json.field("minimum"))
        .map(limit -> new Keyword.Minimum(limit, json.field("exclusiveMinimum").isTrue()))
        .ifPresent(schema::keyword);
    number(json.field("maximum"))
        .map(limit -> new Keyword.Maximum(limit, json.field("exclusiveMaximum").isTrue()))
        .ifPresent(schema::keyword);
    number(json.field("multipleOf")).map(Keyword.MultipleOf::new).ifPresent(schema::keyword);
    size(json, Type.STRING, "Length").ifPresent(schema::keyword);
    size(json, Type.LIST, "Items").ifPresent(schema::keyword);
    size(json, Type.OBJECT, "Properties").ifPresent(schema::keyword);
  }

  private static Optional<BigDecimal> number(Cursor json) {
    return json.node().isNumber() ? Optional.of(json.node().decimalValue()) : Optional.empty();
  }

  private static Optional<Keyword> size(Cursor json, Type of, String measure) {
    Optional<Long> least = json.field("min" + measure).integer();
    Optional<Long> most = json.field("max" + measure).integer();
    return least
        .or(() -> most)
        .map(either -> new Keyword.Size(of, least.orElse(0L), most.orElse(Long.MAX_VALUE)));
  }

  private Type type(Cursor json) {
    if (json.field("x-kubernetes-int-or-string").isTrue()) {
      return Type.INT_OR_STRING;
    }
    String name = json.field("type").textOrEmpty();
    return switch (name) {
      case "object" -> Type.OBJECT;
      case "array" -> Type.LIST;
      case "string" -> Type.STRING;
      case "integer" -> Type.INTEGER;
      case "number" -> Type.NUMBER;
      case "boolean" -> Type.BOOLEAN;
      // The choices of a combination may not repeat the type of their place.
      case "" -> json.has("items") ? Type.LIST : Type.ANY;
      default ->
          throw new UnusableException(
              "%s has the unknown type %s at %s".formatted(source, Words.quote(name), json.path()));
    };
  }
}
