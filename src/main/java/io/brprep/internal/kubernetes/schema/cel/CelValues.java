package io.brprep.internal.kubernetes.schema.cel;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Maps;
import dev.cel.common.values.CelByteString;
import dev.cel.common.values.NullValue;
import io.brprep.internal.core.Words;
import io.brprep.internal.kubernetes.schema.Schema;
import io.brprep.internal.kubernetes.schema.Type;
import io.brprep.internal.kubernetes.values.GoDuration;
import io.brprep.internal.kubernetes.values.Times;
import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.Base64;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Shows a tree to CEL with the types of {@link CelTypes}. A value is converted only when a rule
 * reads it, so one that is malformed fails those rules and no others.
 */
final class CelValues {
  private CelValues() {}

  /**
   * The value for CEL.
   *
   * @throws EvaluationException if it is not what its schema says
   */
  static Object of(Schema schema, JsonNode value) {
    if (value.isNull() && schema.is(Schema.Trait.NULLABLE)) {
      return NullValue.NULL_VALUE;
    }
    if (!schema.type().admits(value)) {
      throw EvaluationException.isNot(value, schema.type().description());
    }
    return switch (value.getNodeType()) {
      case OBJECT -> new Fields(schema, value);
      case ARRAY -> list(schema, value);
      case STRING -> text(schema.format(), value.textValue());
      case NUMBER -> number(schema, value);
      case BOOLEAN -> value.booleanValue();
      default -> NullValue.NULL_VALUE;
    };
  }

  private static Object number(Schema schema, JsonNode value) {
    if (schema.type() == Type.NUMBER || !value.isIntegralNumber()) {
      return value.doubleValue();
    }
    return value.longValue();
  }

  private static List<Object> list(Schema schema, JsonNode value) {
    List<Object> items = new Items(schema.item(), value);
    return schema.is(Schema.Trait.SET) || schema.is(Schema.Trait.KEYED)
        ? new UnorderedList(items, schema.keys())
        : items;
  }

  private static Object text(String format, String text) {
    return switch (format) {
      case "byte" -> bytes(text);
      case "date" ->
          Times.parse(text + "T00:00:00Z")
              .orElseThrow(() -> EvaluationException.isNot(text, "a date"));
      case "date-time" ->
          Times.parse(text)
              .filter(time -> text.chars().noneMatch(Character::isLowerCase))
              .orElseThrow(() -> EvaluationException.isNot(text, "a time"));
      case "duration" ->
          GoDuration.parse(text)
              .orElseThrow(
                  () ->
                      new EvaluationException(
                          new Expression.Unsupported(Words.quote(text) + " is no Go duration")));
      default -> text;
    };
  }

  /** The server's rules read the URL alphabet, although its schema checks for the standard one. */
  private static CelByteString bytes(String text) {
    try {
      return CelByteString.of(Base64.getUrlDecoder().decode(text));
    } catch (IllegalArgumentException e) {
      throw EvaluationException.failed("the value is not URL-safe base64");
    }
  }

  private static final class Items extends AbstractList<Object> {
    private final Schema item;
    private final JsonNode list;

    Items(Schema item, JsonNode list) {
      this.item = item;
      this.list = list;
    }

    @Override
    public Object get(int index) {
      return CelValues.of(item, list.get(Objects.checkIndex(index, size())));
    }

    @Override
    public int size() {
      return list.size();
    }
  }

  /** An object, in which a null is absent, or a map. */
  private static final class Fields extends AbstractMap<String, Object> {
    private final Schema schema;
    private final JsonNode object;

    Fields(Schema schema, JsonNode object) {
      this.schema = schema;
      this.object = object;
    }

    @Override
    public @Nullable Object get(@Nullable Object key) {
      if (!(key instanceof String selected)) {
        return null;
      }
      String name = CelNames.field(schema, selected).orElse(selected);
      return has(name) ? value(name) : null;
    }

    /** Reads the value, since on the server even {@code has} fails on one that is malformed. */
    @Override
    public boolean containsKey(@Nullable Object key) {
      return get(key) != null;
    }

    @Override
    public Set<Map.Entry<String, Object>> entrySet() {
      Set<String> names = new LinkedHashSet<>();
      object.fieldNames().forEachRemaining(names::add);
      names.removeIf(name -> !has(name));
      return Maps.asMap(names, this::value).entrySet();
    }

    private boolean has(String name) {
      return schema.element().isPresent() ? object.has(name) : object.hasNonNull(name);
    }

    private Object value(String name) {
      return CelValues.of(schema.field(name).orElse(Schema.ANYTHING), object.path(name));
    }
  }
}
