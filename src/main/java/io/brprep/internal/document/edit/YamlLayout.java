package io.brprep.internal.document.edit;

import com.google.common.base.CharMatcher;
import io.brprep.internal.document.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.MappingStartEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.events.SequenceStartEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;

/** Finds the spans of one YAML document from the marks on SnakeYAML's events. */
final class YamlLayout {
  private static final CharMatcher SURROGATES =
      CharMatcher.inRange(Character.MIN_SURROGATE, Character.MAX_SURROGATE);
  private static final Pattern COMMENT = Pattern.compile("#[^\n]*");
  private static final Pattern UP_TO_COMMA = Pattern.compile("(?:\\s++|#[^\n]*+)*+,");
  private static final Pattern UP_TO_BRACE =
      Pattern.compile("(?:\\s++|#[^\n]*+|[&!][^\\s{]*+)*+\\{");

  private final String text;
  private final Parser parser;
  private final NavigableMap<Integer, String> comments = new TreeMap<>();
  private int lastScalarEnd;

  private YamlLayout(String text) {
    var options = new LoaderOptions();
    options.setCodePointLimit(Limits.MAX_BYTES);
    this.text = text;
    // SnakeYAML refuses tabs and the escape \', which kubectl takes, and counts a surrogate pair
    // as one offset.
    String sameShape =
        SURROGATES
            .replaceFrom(text.replace('\t', ' '), 'x')
            .replace("\\\\", "xx")
            .replace("\\'", "x'");
    this.parser = new ParserImpl(new StreamReader(sameShape), options);
  }

  static Layout read(String text) {
    var reader = new YamlLayout(text);
    reader.parser.getEvent(); // the stream's start
    List<Span> roots =
        reader.parser.getEvent().is(Event.ID.StreamEnd) ? List.of() : List.of(reader.value());
    reader.collectCommentsUpTo(text.length());
    return new Layout(text, false, roots, reader.comments);
  }

  private Span value() {
    Event event = parser.getEvent();
    if (event instanceof MappingStartEvent mapping) {
      return mapping(mapping);
    }
    if (event instanceof SequenceStartEvent sequence) {
      return sequence(sequence);
    }
    if (event instanceof AliasEvent alias) {
      return new Span.Alias(start(alias), end(alias), alias.getAnchor());
    }
    if (event instanceof ScalarEvent scalar) {
      return scalar(scalar);
    }
    throw new YAMLException("expected a value, not " + event.getEventId());
  }

  private Span scalar(ScalarEvent event) {
    int end = end(event);
    if (event.isLiteral() || event.isFolded()) {
      // The mark lies past the blank lines below, which only |+ makes part of the value.
      end =
          event.getValue().endsWith("\n\n")
              ? text.lastIndexOf('\n', end - 1)
              : start(event) + text.substring(start(event), end).stripTrailing().length();
    }
    collectCommentsUpTo(start(event));
    lastScalarEnd = end;
    return new Span.Scalar(start(event), end, Optional.ofNullable(event.getAnchor()));
  }

  /** Outside a scalar, every # begins a comment. */
  private void collectCommentsUpTo(int offset) {
    if (offset > lastScalarEnd) {
      COMMENT
          .matcher(text)
          .region(lastScalarEnd, offset)
          .results()
          .forEach(comment -> comments.put(comment.start(), comment.group()));
    }
  }

  private Span sequence(SequenceStartEvent event) {
    List<Span> items = new ArrayList<>();
    while (!parser.checkEvent(Event.ID.SequenceEnd)) {
      items.add(value());
    }
    Event close = parser.getEvent();
    int end = event.isFlow() ? end(close) : endOfLine(items.get(items.size() - 1).end());
    return new Span.Sequence(
        start(event), end, Optional.ofNullable(event.getAnchor()), event.isFlow(), items);
  }

  private Span mapping(MappingStartEvent event) {
    boolean flow = event.isFlow();
    Optional<Integer> brace = flow ? after(UP_TO_BRACE, start(event)) : Optional.empty();
    List<Span.Entry> entries = new ArrayList<>();
    int from = brace.orElse(start(parser.peekEvent()));
    int to = from;
    while (!parser.checkEvent(Event.ID.MappingEnd)) {
      Event keyEvent = parser.peekEvent();
      Span key = value();
      Span value = value();
      if (!flow) {
        to = endOfLine(value.end());
      } else if (parser.checkEvent(Event.ID.MappingEnd)) {
        to = value.end();
      } else {
        to = after(UP_TO_COMMA, value.end()).orElseThrow() - 1;
      }
      String name = keyEvent instanceof ScalarEvent scalar ? scalar.getValue() : "";
      boolean merge =
          name.equals("<<") && keyEvent instanceof ScalarEvent scalar && scalar.isPlain();
      entries.add(new Span.Entry(from, key, name, value, to, merge, flow));
      from = flow ? to + 1 : to;
    }
    Event close = parser.getEvent();
    Optional<String> anchor = Optional.ofNullable(event.getAnchor());
    if (flow && brace.isEmpty()) {
      return new Span.Scalar(start(event), to, anchor); // the lone pair in [key: value]
    }
    return new Span.Mapping(start(event), flow ? end(close) : to, anchor, flow, entries);
  }

  private Optional<Integer> after(Pattern pattern, int offset) {
    Matcher matcher = pattern.matcher(text).region(offset, text.length());
    return matcher.lookingAt() ? Optional.of(matcher.end()) : Optional.empty();
  }

  private int endOfLine(int offset) {
    int newline = text.indexOf('\n', offset);
    return newline < 0 ? text.length() : newline;
  }

  private static int start(Event event) {
    return event.getStartMark().getIndex();
  }

  private static int end(Event event) {
    return event.getEndMark().getIndex();
  }
}
