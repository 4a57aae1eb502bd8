package io.brprep.internal.document;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Located;
import io.brprep.internal.core.Memo;
import io.brprep.internal.kubernetes.values.GoDuration;
import io.brprep.internal.kubernetes.values.Quantity;
import io.brprep.internal.kubernetes.values.Times;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A place in a tree. Reading is total: a value that is absent or of another type is empty. */
public record Cursor(JsonNode node, FieldPath path) {
  private static final Memo<String[]> STEPS = new Memo<>(dotted -> dotted.split("\\.", -1));

  public static Cursor at(JsonNode root) {
    return new Cursor(root, FieldPath.of());
  }

  public Cursor field(String name) {
    return new Cursor(node.path(name), path.field(name));
  }

  /** Follows several fields, given with dots between them. */
  public Cursor get(String dotted) {
    Cursor place = this;
    for (String name : STEPS.apply(dotted)) {
      place = place.field(name);
    }
    return place;
  }

  public boolean exists() {
    return !node.isMissingNode() && !node.isNull();
  }

  public boolean has(String dotted) {
    return get(dotted).exists();
  }

  public Optional<Cursor> present() {
    return exists() ? Optional.of(this) : Optional.empty();
  }

  public List<Cursor> items() {
    List<Cursor> items = new ArrayList<>();
    for (int i = 0; node.isArray() && i < node.size(); i++) {
      items.add(new Cursor(node.get(i), path.item(i)));
    }
    return items;
  }

  /** The item of this list whose {@code name} field is as given. */
  public Optional<Cursor> named(String name) {
    return items().stream().filter(item -> item.field("name").is(name)).findFirst();
  }

  public Map<String, Cursor> fields() {
    Map<String, Cursor> fields = new LinkedHashMap<>();
    node.properties().forEach(field -> fields.put(field.getKey(), field(field)));
    return fields;
  }

  /** One of this object's own entries, which need not be looked up again. */
  public Cursor field(Map.Entry<String, JsonNode> entry) {
    return new Cursor(entry.getValue(), path.field(entry.getKey()));
  }

  public boolean is(String text) {
    return text.equals(node.textValue());
  }

  public boolean isTrue() {
    return node.booleanValue();
  }

  public boolean isFalse() {
    return node.isBoolean() && !node.booleanValue();
  }

  /** The text, unless it is empty: the operator is written in Go, where that means unset. */
  public Optional<String> text() {
    return Optional.ofNullable(node.textValue()).filter(text -> !text.isEmpty());
  }

  public String textOrEmpty() {
    return node.isTextual() ? node.textValue() : "";
  }

  public Optional<Located<String>> located() {
    return text().map(this::locate);
  }

  public <T> Located<T> locate(T value) {
    return new Located<>(value, path);
  }

  public Optional<Long> integer() {
    return node.isIntegralNumber() ? Optional.of(node.longValue()) : Optional.empty();
  }

  public Optional<Duration> duration() {
    return text().flatMap(GoDuration::parse);
  }

  public Optional<Quantity> quantity() {
    return node.isNumber() ? Quantity.parse(node.asText()) : text().flatMap(Quantity::parse);
  }

  public Optional<Instant> time() {
    return text().flatMap(Times::parse);
  }

  /** The texts in this list. */
  public List<String> texts() {
    return items().stream().flatMap(item -> item.text().stream()).toList();
  }

  /** The scalar entries of this map, as text. */
  public Map<String, String> textMap() {
    Map<String, String> texts = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> entry : node.properties()) {
      if (entry.getValue().isValueNode() && !entry.getValue().isNull()) {
        texts.put(entry.getKey(), entry.getValue().asText());
      }
    }
    return texts;
  }
}
