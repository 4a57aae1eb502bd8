package io.brprep.internal.output;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Writes JSON as it is made, so that a large report is never held as a tree. */
final class Json {
  private static final JsonFactory FACTORY =
      new JsonFactory().disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET);

  private final JsonGenerator out;

  /** Writes the fields of an object. */
  interface Fields<T> {
    void of(T value, Json json) throws IOException;
  }

  /** Writes the fields of an object that stands for no one value. */
  interface Body {
    void of(Json json) throws IOException;
  }

  private Json(JsonGenerator out) {
    this.out = out;
  }

  /** Writes one indented object, and a newline. */
  static <T> void write(T value, Fields<T> fields, Writer writer) throws IOException {
    var indenter = new DefaultIndenter("  ", "\n");
    Separators separators =
        Separators.createDefaultInstance()
            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
            .withObjectEmptySeparator("")
            .withArrayEmptySeparator("");
    try (JsonGenerator generator = FACTORY.createGenerator(writer)) {
      generator.setCharacterEscapes(new JsonEscapes());
      generator.setPrettyPrinter(
          new DefaultPrettyPrinter(separators)
              .withObjectIndenter(indenter)
              .withArrayIndenter(indenter));
      new Json(generator).object(value, fields);
    }
    writer.write('\n');
  }

  Json text(String name, String value) throws IOException {
    out.writeStringField(name, value);
    return this;
  }

  Json text(String name, Optional<String> value) throws IOException {
    return value.isPresent() ? text(name, value.get()) : nothing(name);
  }

  Json number(String name, OptionalInt value) throws IOException {
    if (value.isEmpty()) {
      return nothing(name);
    }
    out.writeNumberField(name, value.getAsInt());
    return this;
  }

  Json flag(String name, boolean value) throws IOException {
    out.writeBooleanField(name, value);
    return this;
  }

  Json texts(String name, List<String> values) throws IOException {
    out.writeFieldName(name);
    out.writeArray(values.toArray(String[]::new), 0, values.size());
    return this;
  }

  Json lists(String name, List<List<String>> values) throws IOException {
    out.writeArrayFieldStart(name);
    for (List<String> texts : values) {
      out.writeArray(texts.toArray(String[]::new), 0, texts.size());
    }
    out.writeEndArray();
    return this;
  }

  Json tree(String name, Optional<JsonNode> value) throws IOException {
    if (value.isEmpty()) {
      return nothing(name);
    }
    out.writeFieldName(name);
    try (JsonParser tokens = value.get().traverse()) {
      tokens.nextToken();
      out.copyCurrentStructure(tokens);
    }
    return this;
  }

  /** An object whose fields come from the caller's own scope. */
  Json object(String name, Body body) throws IOException {
    out.writeObjectFieldStart(name);
    body.of(this);
    out.writeEndObject();
    return this;
  }

  <T> Json object(String name, Optional<T> value, Fields<T> fields) throws IOException {
    if (value.isEmpty()) {
      return nothing(name);
    }
    out.writeFieldName(name);
    object(value.get(), fields);
    return this;
  }

  <T> Json objects(String name, List<T> values, Fields<T> fields) throws IOException {
    out.writeArrayFieldStart(name);
    for (T value : values) {
      object(value, fields);
    }
    out.writeEndArray();
    return this;
  }

  private <T> void object(T value, Fields<T> fields) throws IOException {
    out.writeStartObject();
    fields.of(value, this);
    out.writeEndObject();
  }

  private Json nothing(String name) throws IOException {
    out.writeNullField(name);
    return this;
  }
}
