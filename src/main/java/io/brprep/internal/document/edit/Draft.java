package io.brprep.internal.document.edit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import io.brprep.internal.document.Cursor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * A value that is being edited. Each field remembers where it was written, through renames and
 * moves, so that its comments and spelling can follow it. An edit of what is absent does nothing.
 */
public final class Draft {
  /** A field of an object. It has no origin if it is new, or came through an alias. */
  public record Field(String name, Draft value, Optional<Span.Entry> origin) {}

  private final JsonNode original;
  private final List<Field> fields = new ArrayList<>();
  private final List<Draft> items = new ArrayList<>();
  private JsonNode scalar;

  private Draft(JsonNode original, Optional<Span> span) {
    this.original = original;
    this.scalar = original;
    Map<String, Span.Entry> written = new HashMap<>();
    span.ifPresent(given -> collectEntries(given, written));
    for (Map.Entry<String, JsonNode> field : original.properties()) {
      Optional<Span.Entry> origin = Optional.ofNullable(written.get(field.getKey()));
      fields.add(
          new Field(
              field.getKey(), new Draft(field.getValue(), origin.map(Span.Entry::value)), origin));
    }
    List<Span> spans = span.orElse(null) instanceof Span.Sequence list ? list.items() : List.of();
    for (int i = 0; original.isArray() && i < original.size(); i++) {
      items.add(
          new Draft(
              original.get(i), i < spans.size() ? Optional.of(spans.get(i)) : Optional.empty()));
    }
  }

  public static Draft of(JsonNode value, Span span) {
    return new Draft(value, Optional.of(span));
  }

  /** A value that stands in no text. */
  public static Draft of(JsonNode value) {
    return new Draft(value, Optional.empty());
  }

  /** An object that holds just these fields. */
  static Draft holding(List<Field> fields) {
    Draft object = of(MissingNode.getInstance());
    object.scalar = JsonNodeFactory.instance.objectNode();
    object.fields.addAll(fields);
    return object;
  }

  private static void collectEntries(Span span, Map<String, Span.Entry> into) {
    if (span instanceof Span.Mapping mapping) {
      for (Span.Entry entry : mapping.entries()) {
        if (entry.merge()) {
          collectEntries(entry.value(), into);
        } else {
          into.put(entry.name(), entry);
        }
      }
    }
  }

  public boolean isObject() {
    return scalar.isObject();
  }

  boolean isList() {
    return scalar.isArray();
  }

  public List<Field> fields() {
    return fields;
  }

  public List<Draft> items() {
    return items;
  }

  /** The value as it was read. */
  public Cursor original() {
    return Cursor.at(original);
  }

  /** The value as it is now. */
  public JsonNode tree() {
    if (isObject()) {
      ObjectNode object = JsonNodeFactory.instance.objectNode();
      fields.forEach(field -> object.set(field.name(), field.value().tree()));
      return object;
    }
    if (isList()) {
      ArrayNode list = JsonNodeFactory.instance.arrayNode();
      items.forEach(item -> list.add(item.tree()));
      return list;
    }
    return scalar;
  }

  /** Follows several fields, given with dots between them. */
  public Draft at(String dotted) {
    Draft place = this;
    for (String name : Splitter.on('.').split(dotted)) {
      place = place.field(name);
    }
    return place;
  }

  public Draft field(String name) {
    int index = indexOf(name);
    return index < 0 ? of(MissingNode.getInstance()) : fields.get(index).value();
  }

  /** Whether the field is there and not null. */
  public boolean has(String name) {
    return Cursor.at(field(name).scalar).exists();
  }

  public void drop(String... names) {
    fields.removeIf(field -> List.of(names).contains(field.name()));
  }

  public void dropIf(String name, Predicate<JsonNode> test) {
    if (test.test(field(name).tree())) {
      drop(name);
    }
  }

  /** Replaces a single value. */
  public void map(String name, UnaryOperator<JsonNode> change) {
    Draft value = field(name);
    if (has(name) && value.scalar.isValueNode()) {
      value.scalar = change.apply(value.scalar);
    }
  }

  /** Like {@link #move}, this overwrites nothing: admission then reports the old name. */
  public void rename(String name, String newName) {
    int index = indexOf(name);
    if (index >= 0 && indexOf(newName) < 0) {
      Field field = fields.get(index);
      fields.set(index, new Field(newName, field.value(), field.origin()));
    }
  }

  /** Moves a field to the end of another object. */
  public void move(String name, Draft target, String newName) {
    if (!has(name)) {
      drop(name);
    } else if (target.isObject() && target.indexOf(newName) < 0) {
      Field field = fields.remove(indexOf(name));
      target.fields.add(new Field(newName, field.value(), field.origin()));
    }
  }

  /** Turns {@code name: X} into <code>name: {inner: X}</code>. */
  public void wrap(String name, String inner) {
    if (has(name) && !field(name).isObject()) {
      int index = indexOf(name);
      Field field = fields.get(index);
      Draft wrapper = holding(List.of(new Field(inner, field.value(), Optional.empty())));
      fields.set(index, new Field(name, wrapper, field.origin()));
    }
  }

  /**
   * Sets a field that has no value yet.
   *
   * @param after the field that it is to follow; without that one it comes last
   */
  public void add(String name, JsonNode value, String after) {
    if (isObject() && !has(name)) {
      drop(name);
      int before = indexOf(after);
      fields.add(
          before < 0 ? fields.size() : before + 1, new Field(name, of(value), Optional.empty()));
    }
  }

  /** The object in a field, which is added after the field {@code after} if it is not there. */
  public Draft object(String name, String after) {
    add(name, JsonNodeFactory.instance.objectNode(), after);
    return field(name);
  }

  private int indexOf(String name) {
    for (int i = 0; i < fields.size(); i++) {
      if (fields.get(i).name().equals(name)) {
        return i;
      }
    }
    return -1;
  }
}
