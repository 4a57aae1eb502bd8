package io.brprep.internal.bloodraven.admission;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.base.Splitter;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.kubernetes.schema.Constraint;
import io.brprep.internal.kubernetes.schema.Keyword;
import io.brprep.internal.kubernetes.schema.Schema;
import io.brprep.internal.kubernetes.schema.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads a field table into a {@link Schema}.
 *
 * <p>A row is {@code NAME TYPE ATTRIBUTE...}, and the rows indented below it are its fields. A row
 * at the margin defines a type, which a use can extend with attributes and fields; the type {@code
 * root} is the result. {@code NAME!} is required. {@code 1.6:} or {@code 1.8:} before a row or an
 * attribute confines it to that generation.
 *
 * <ul>
 *   <li>Types: {@code string int bool intOrString object open}, a defined one, {@code []TYPE} for a
 *       list and <code>{}TYPE</code> for a map.
 *   <li>{@code 1..63} bounds a number, or a size; {@code =VALUE} is the default.
 *   <li>{@code enum=A|B}, {@code format=NAME}, {@code match=NAME} (see {@link Syntax}).
 *   <li>{@code set} and {@code key=FIELD} forbid repeats in a list; {@code nullable} keeps a null.
 *   <li>{@code atomic} marks an object that server-side apply replaces whole.
 *   <li>{@code as=duration|quantity|time} says how the operator reads a text.
 *   <li>{@code within=1s..1m}, {@code bytes=63} and {@code positive} are {@link ValueRules}.
 * </ul>
 */
final class FieldTable {
  private static final Pattern GENERATION = Pattern.compile("(1\\.\\d+):(.*)");
  private static final Pattern RANGE = Pattern.compile("(\\d*)\\.\\.(\\d*)");
  private static final Splitter WORDS = Splitter.on(' ').omitEmptyStrings();

  private record Row(String name, String type, List<String> attributes, List<Row> fields) {}

  private final Map<String, Row> types = new HashMap<>();
  private final Map<String, List<Constraint>> unplaced;

  private FieldTable(Map<String, List<Constraint>> constraints) {
    this.unplaced = new HashMap<>(constraints);
  }

  /**
   * The table's schema, with each constraint at the place that its {@link FieldPath#shape} names.
   */
  static Schema read(
      String text, Generation generation, Map<String, List<Constraint>> constraints) {
    var table = new FieldTable(constraints);
    rows(text, generation).forEach(row -> table.types.put(row.name(), row));
    Schema root = table.schema(new Row("", "root", List.of(), List.of()), FieldPath.of());
    if (!table.unplaced.isEmpty()) {
      throw new IllegalStateException("no field for the rules at " + table.unplaced.keySet());
    }
    return root;
  }

  private static List<Row> rows(String text, Generation generation) {
    List<List<Row>> levels = new ArrayList<>(List.of(new ArrayList<>()));
    for (String line :
        text.lines().filter(row -> !row.isBlank() && !row.startsWith("#")).toList()) {
      int depth = (line.length() - line.stripLeading().length()) / 2;
      Optional<String> applies = confined(line.strip(), generation);
      List<Row> fields = new ArrayList<>();
      levels.subList(depth + 1, levels.size()).clear();
      levels.add(fields);
      if (applies.isPresent()) {
        List<String> words =
            WORDS
                .splitToStream(applies.get())
                .flatMap(word -> confined(word, generation).stream())
                .toList();
        levels
            .get(depth)
            .add(new Row(words.get(0), words.get(1), words.subList(2, words.size()), fields));
      }
    }
    return levels.get(0);
  }

  /** The text without its generation mark, or nothing if the mark names the other generation. */
  private static Optional<String> confined(String text, Generation generation) {
    Matcher mark = GENERATION.matcher(text);
    return mark.matches()
        ? Optional.of(mark.group(2)).filter(rest -> mark.group(1).equals(generation.label()))
        : Optional.of(text);
  }

  private Schema schema(Row row, FieldPath path) {
    Row defined = types.get(row.type());
    if (defined != null) {
      return schema(
          new Row(
              row.name(),
              defined.type(),
              Stream.concat(defined.attributes().stream(), row.attributes().stream()).toList(),
              Stream.concat(defined.fields().stream(), row.fields().stream()).toList()),
          path);
    }
    Type type = typeOf(row.type());
    Schema.Builder schema = Schema.builder(type);
    if (row.type().startsWith("[]") || row.type().startsWith("{}")) {
      var element = new Row("", row.type().substring(2), List.of(), row.fields());
      schema.element(schema(element, type == Type.LIST ? path.item(0) : path.field("*")));
    } else {
      row.fields().forEach(field -> addField(schema, field, path));
    }
    if (row.type().equals("open")) {
      schema.trait(Schema.Trait.OPEN);
    }
    row.attributes().forEach(attribute -> apply(attribute, type, schema));
    Stream.ofNullable(unplaced.remove(path.shape()))
        .flatMap(List::stream)
        .forEach(schema::constraint);
    return schema.build();
  }

  private void addField(Schema.Builder parent, Row row, FieldPath parentPath) {
    String name = row.name().replace("!", "");
    parent.field(name, schema(row, parentPath.field(name)));
    if (row.name().endsWith("!")) {
      parent.require(name);
    }
  }

  private static Type typeOf(String word) {
    return switch (word.replaceFirst("^(\\[]|\\{}).*", "$1")) {
      case "string" -> Type.STRING;
      case "int" -> Type.INTEGER;
      case "bool" -> Type.BOOLEAN;
      case "intOrString" -> Type.INT_OR_STRING;
      case "object", "open", "{}" -> Type.OBJECT;
      case "[]" -> Type.LIST;
      default -> throw new IllegalStateException("unknown type " + word);
    };
  }

  private static void apply(String attribute, Type type, Schema.Builder schema) {
    Matcher range = RANGE.matcher(attribute);
    if (range.matches()) {
      bound(range.group(1), range.group(2), type, schema);
      return;
    }
    List<String> parts = Splitter.on('=').limit(2).splitToList(attribute);
    String value = parts.get(parts.size() - 1);
    switch (parts.get(0)) {
      case "" -> schema.defaultValue(literal(value, type));
      case "enum" ->
          schema.keyword(
              new Keyword.Choice(
                  Splitter.on('|').splitToStream(value).map(word -> literal(word, type)).toList()));
      case "format" -> schema.format(value);
      case "match" -> schema.keyword(Syntax.named(value));
      case "nullable" -> schema.trait(Schema.Trait.NULLABLE);
      case "set" -> schema.trait(Schema.Trait.SET);
      case "atomic" -> schema.trait(Schema.Trait.ATOMIC);
      case "key" -> schema.key(value);
      case "as" -> schema.trait(Schema.Trait.valueOf(value.toUpperCase(Locale.ROOT)));
      case "within" -> schema.constraint(ValueRules.DurationWithin.parse(value));
      case "bytes" -> schema.constraint(new ValueRules.MaxBytes(Integer.parseInt(value)));
      case "positive" -> schema.constraint(new ValueRules.Positive());
      default -> throw new IllegalStateException("unknown attribute " + attribute);
    }
  }

  private static void bound(String least, String most, Type type, Schema.Builder schema) {
    if (type != Type.INTEGER) {
      schema.keyword(
          new Keyword.Size(
              type,
              least.isEmpty() ? 0 : Long.parseLong(least),
              most.isEmpty() ? Long.MAX_VALUE : Long.parseLong(most)));
      return;
    }
    if (!least.isEmpty()) {
      schema.keyword(new Keyword.Minimum(new BigDecimal(least), false));
    }
    if (!most.isEmpty()) {
      schema.keyword(new Keyword.Maximum(new BigDecimal(most), false));
    }
  }

  private static JsonNode literal(String text, Type type) {
    return switch (type) {
      case INTEGER -> LongNode.valueOf(Long.parseLong(text));
      case BOOLEAN -> BooleanNode.valueOf(Boolean.parseBoolean(text));
      case OBJECT -> JsonNodeFactory.instance.objectNode();
      default -> TextNode.valueOf(text);
    };
  }
}
