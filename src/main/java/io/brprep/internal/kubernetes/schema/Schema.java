package io.brprep.internal.kubernetes.schema;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * One node of a structural schema, from the bundled field tables or from a definition.
 *
 * @param fields the declared fields of an object
 * @param defaulted those of them that have a default
 * @param element the schema of a list's items or of a map's values
 * @param keys the fields that identify an item of a {@link Trait#KEYED} list
 * @param format the OpenAPI format, or empty
 * @param keywords what the value must satisfy by itself
 * @param constraints rules that read several values, or the stored one
 */
public record Schema(
    Type type,
    Set<Trait> traits,
    Optional<JsonNode> defaultValue,
    Map<String, Schema> fields,
    List<String> defaulted,
    List<String> required,
    Optional<Schema> element,
    List<String> keys,
    String format,
    List<Keyword> keywords,
    List<Constraint> constraints) {

  /** A value about which nothing is declared, and in which any field is allowed. */
  public static final Schema ANYTHING =
      builder(Type.ANY).trait(Trait.OPEN).trait(Trait.NULLABLE).build();

  /** The yes-or-no properties of a schema. */
  public enum Trait {
    NULLABLE,
    /** Undeclared fields are kept, not refused. */
    OPEN,
    /** The server has no schema for those fields either, so it never counts them as unchanged. */
    SCHEMALESS,
    /** A list without repeats, whose order means nothing. */
    SET,
    /** A list whose items pair by their {@link Schema#keys}. */
    KEYED,
    /** An object that server-side apply replaces whole, as it does a plain list. */
    ATOMIC,
    /** Its list type or map type is one that brprep does not know, or is incomplete. */
    UNMERGEABLE,
    /** Text that the operator reads as a Go duration. */
    DURATION,
    QUANTITY,
    TIME
  }

  public static Builder builder(Type type) {
    return new Builder(type);
  }

  public boolean is(Trait trait) {
    return traits.contains(trait);
  }

  /** The schema of an object's field or of a map's value, if the name is allowed by declaration. */
  public Optional<Schema> field(String name) {
    Schema declared = fields.get(name);
    return declared != null || type == Type.LIST ? Optional.ofNullable(declared) : element;
  }

  /** The schema that several declared fields lead to. */
  public Schema at(String... names) {
    Schema schema = this;
    for (String name : names) {
      schema = schema.field(name).orElseThrow();
    }
    return schema;
  }

  /** The schema of a list's items. */
  public Schema item() {
    return type == Type.LIST ? element.orElse(ANYTHING) : ANYTHING;
  }

  /** What identifies an item among those of a set or a keyed list. */
  public Object identity(JsonNode item) {
    return is(Trait.KEYED) ? keys.stream().map(item::path).toList() : item;
  }

  /** Collects a schema's parts. */
  public static final class Builder {
    private final Type type;
    private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
    private final Map<String, Schema> fields = new LinkedHashMap<>();
    private final List<String> required = new ArrayList<>();
    private final List<String> keys = new ArrayList<>();
    private final List<Keyword> keywords = new ArrayList<>();
    private final List<Constraint> constraints = new ArrayList<>();
    private Optional<JsonNode> defaultValue = Optional.empty();
    private Optional<Schema> element = Optional.empty();
    private String format = "";

    private Builder(Type type) {
      this.type = type;
    }

    public Builder trait(Trait trait) {
      traits.add(trait);
      return this;
    }

    public Builder defaultValue(JsonNode value) {
      defaultValue = Optional.of(value);
      return this;
    }

    public Builder field(String name, Schema schema) {
      fields.put(name, schema);
      return this;
    }

    public Builder require(String name) {
      required.add(name);
      return this;
    }

    public Builder element(Schema schema) {
      element = Optional.of(schema);
      return this;
    }

    public Builder key(String name) {
      keys.add(name);
      return trait(Trait.KEYED);
    }

    /** Sets the format, and checks it if it is one that {@link Format} knows. */
    public Builder format(String name) {
      format = name;
      Format.named(name).ifPresent(keywords::add);
      return this;
    }

    public Builder keyword(Keyword keyword) {
      keywords.add(keyword);
      return this;
    }

    public Builder constraint(Constraint constraint) {
      constraints.add(constraint);
      return this;
    }

    public Schema build() {
      return new Schema(
          type,
          Collections.unmodifiableSet(EnumSet.copyOf(traits)),
          defaultValue,
          Collections.unmodifiableMap(new LinkedHashMap<>(fields)),
          fields.entrySet().stream()
              .filter(field -> field.getValue().defaultValue().isPresent())
              .map(Map.Entry::getKey)
              .toList(),
          List.copyOf(required),
          element,
          List.copyOf(keys),
          format,
          List.copyOf(keywords),
          List.copyOf(constraints));
    }
  }
}
