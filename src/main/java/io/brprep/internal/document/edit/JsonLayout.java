package io.brprep.internal.document.edit;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import io.brprep.internal.document.Limits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;

/** Finds the spans of JSON values from Jackson's offsets. */
public record JsonLayout(String text, JsonParser parser) {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxStringLength(Limits.MAX_BYTES)
                  .maxNameLength(Limits.MAX_BYTES)
                  .build())
          .build();

  /** Empty if the text is not a stream of JSON objects. */
  public static Optional<Layout> read(String text) {
    if (!text.stripLeading().startsWith("{")) {
      return Optional.empty();
    }
    try (JsonParser parser = FACTORY.createParser(text.toCharArray())) {
      var reader = new JsonLayout(text, parser);
      List<Span> roots = new ArrayList<>();
      while (parser.nextToken() != null) {
        if (parser.currentToken() != JsonToken.VALUE_NULL) {
          roots.add(reader.value());
        }
      }
      return Optional.of(new Layout(text, true, roots, new TreeMap<>()));
    } catch (IOException flowStyleYaml) {
      return Optional.empty();
    }
  }

  private Span value() throws IOException {
    int start = tokenStart();
    if (parser.currentToken() == JsonToken.START_OBJECT) {
      return object(start);
    }
    if (parser.currentToken() == JsonToken.START_ARRAY) {
      List<Span> items = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(value());
      }
      return new Span.Sequence(start, tokenStart() + 1, Optional.empty(), true, items);
    }
    parser.finishToken();
    int end =
        parser.currentToken() == JsonToken.VALUE_STRING
            ? (int) parser.currentLocation().getCharOffset()
            : start + parser.getTextLength();
    return new Span.Scalar(start, end, Optional.empty());
  }

  private Span object(int start) throws IOException {
    List<Span.Entry> entries = new ArrayList<>();
    int from = start + 1;
    parser.nextToken();
    while (parser.currentToken() == JsonToken.FIELD_NAME) {
      String name = parser.currentName();
      int keyStart = tokenStart();
      parser.nextToken();
      var key =
          new Span.Scalar(keyStart, text.lastIndexOf('"', tokenStart() - 1) + 1, Optional.empty());
      Span value = value();
      int to =
          parser.nextToken() == JsonToken.FIELD_NAME ? text.indexOf(',', value.end()) : value.end();
      entries.add(new Span.Entry(from, key, name, value, to, false, true));
      from = to + 1;
    }
    return new Span.Mapping(start, tokenStart() + 1, Optional.empty(), true, entries);
  }

  private int tokenStart() {
    return (int) parser.currentTokenLocation().getCharOffset();
  }
}
