package io.brprep.internal.document;

import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.scanner.ScannerImpl;

/** YAML documents. Like kubectl, this cuts the text at each {@code ---} line before parsing it. */
final class YamlStream {
  private static final String SEPARATOR = "---";

  /** Blank lines and comments, and then a line that begins with %. */
  private static final Pattern DIRECTIVE = Pattern.compile("(?:#.*+|\\s)*+(?<![^\\n])%");

  /** Where one document of the stream stands in the text. */
  private record Span(int start, int end, int firstLine) {}

  private final String text;
  private final Set<String> head;
  private final Consumer<LazyDocument> action;
  private final Limits.Expansion expansion = new Limits.Expansion();

  private YamlStream(String text, Set<String> head, Consumer<LazyDocument> action) {
    this.text = text;
    this.head = head;
    this.action = action;
  }

  static void forEach(String text, Set<String> head, Consumer<LazyDocument> action) {
    var stream = new YamlStream(text, head, action);
    int documentStart = 0;
    int documentLine = 1;
    for (int start = 0, line = 1; start < text.length(); line++) {
      int newline = text.indexOf('\n', start);
      int end = newline < 0 ? text.length() : newline + 1;
      if (text.startsWith(SEPARATOR, start)) {
        stream.handOver(new Span(documentStart, start, documentLine));
        String rest = text.substring(start + SEPARATOR.length(), end).strip();
        if (!rest.isEmpty() && !rest.startsWith("#")) {
          throw new SyntaxException(line, "kubectl allows only a comment after ---");
        }
        documentStart = end;
        documentLine = line + 1;
      }
      start = end;
    }
    stream.handOver(new Span(documentStart, text.length(), documentLine));
  }

  private void handOver(Span span) {
    if (span.start() == span.end()) {
      return;
    }
    if (DIRECTIVE.matcher(text).region(span.start(), span.end()).lookingAt()) {
      throw new SyntaxException(
          span.firstLine(), "kubectl cannot read a directive such as %YAML; remove it");
    }
    // Only the first reading of a document counts towards the limit on aliases.
    LazyDocument document =
        span.end() - span.start() <= LazyDocument.LONG
            ? LazyDocument.of(read(span, expansion, YamlTree::whole))
            : LazyDocument.outlined(
                read(span, expansion, tree -> tree.outline(Outline.of(head))),
                () -> read(span, new Limits.Expansion(), YamlTree::whole),
                outline -> read(span, new Limits.Expansion(), tree -> tree.outline(outline)));
    if (!document.head().root().isNull()) {
      action.accept(document);
    }
  }

  private Document read(Span span, Limits.Expansion counted, Function<YamlTree, Document> reading) {
    var source = new YamlSource(text, span.start(), span.end(), span.firstLine());
    var scanner = new ScannerImpl(source, new LoaderOptions());
    var parser =
        new ParserImpl(source.hasTabs() ? new YamlTabs(scanner, source) : new Lookahead(scanner));
    return reading.apply(new YamlTree(() -> next(parser, source, span), counted));
  }

  private Event next(Parser parser, YamlSource source, Span span) {
    try {
      return parser.getEvent();
    } catch (MarkedYAMLException e) {
      // The scanner notices these only further down, so the place that helps is where they began.
      boolean unfinished =
          e.getProblem().startsWith("could not find") || e.getProblem().startsWith("found unexp");
      throw failure(
          unfinished ? e.getContextMark() : e.getProblemMark(), e.getProblem(), source, span);
    } catch (YAMLException | NumberFormatException e) {
      throw failure(source.getMark(), "", source, span);
    }
  }

  private SyntaxException failure(Mark place, String problem, YamlSource source, Span span) {
    // A tab that was taken for a space often upsets the scanner before it can be judged.
    for (Mark tab : source.skippedTabs()) {
      if (tab.getLine() == place.getLine()
          && source.isBlank(tab.getIndex() - tab.getColumn(), tab.getIndex())) {
        return new SyntaxException(tab.getLine() + 1, SyntaxProblems.TAB);
      }
    }
    return new SyntaxException(
        new Position(place.getLine() + 1, place.getColumn() + 1),
        SyntaxProblems.ofYaml(problem, text.substring(span.start(), span.end())));
  }
}
