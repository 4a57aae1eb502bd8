package io.brprep.internal.kubernetes.objects.decode;

import com.google.common.base.Splitter;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.core.Words;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.objects.NodeTerm;
import io.brprep.internal.kubernetes.objects.Requirement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Converts label selectors and node selectors. */
public final class Selectors {
  private static final Splitter TERMS =
      Splitter.onPattern(",(?![^(]*\\))").trimResults().omitEmptyStrings();
  private static final Pattern TERM =
      Pattern.compile(
          "(?<not>!)?\\s*(?<key>[\\w./-]+)(?:\\s*(?<sign>==?|!=|<|>)\\s*(?<value>[\\w.-]*)|\\s+(?<word>in|notin)\\s*\\((?<values>[^()]*)\\))?");

  private Selectors() {}

  /** Empty if there is no selector, which is not the same as one without requirements. */
  static Optional<List<Requirement>> labels(Cursor selector) {
    if (!selector.exists()) {
      return Optional.empty();
    }
    List<Requirement> all = new ArrayList<>(requirements(selector.field("matchExpressions")));
    selector.field("matchLabels").textMap().forEach((key, value) -> all.add(equal(key, value)));
    return Optional.of(List.copyOf(all));
  }

  static Requirement equal(String key, String value) {
    return new Requirement(key, "In", List.of(value));
  }

  static List<NodeTerm> nodeTerms(Cursor required) {
    return required.field("nodeSelectorTerms").items().stream()
        .map(
            term ->
                new NodeTerm(
                    requirements(term.field("matchExpressions")),
                    requirements(term.field("matchFields"))))
        .toList();
  }

  private static List<Requirement> requirements(Cursor expressions) {
    return expressions.items().stream()
        .map(
            each ->
                new Requirement(
                    each.field("key").textOrEmpty(),
                    each.field("operator").textOrEmpty(),
                    each.field("values").items().stream().map(Cursor::textOrEmpty).toList()))
        .toList();
  }

  /**
   * Reads a selector as kubectl's {@code -l} and {@code --field-selector} take it.
   *
   * @throws UnusableException if it is none
   */
  public static List<Requirement> parse(String selector) {
    return TERMS.splitToStream(selector).map(Selectors::term).toList();
  }

  private static Requirement term(String text) {
    Matcher term = TERM.matcher(text);
    if (!term.matches() || (term.group("not") != null && term.end("key") < text.length())) {
      throw new UnusableException(Words.quote(text) + " is not a selector, such as tier=db");
    }
    String key = term.group("key");
    if (term.group("word") != null) {
      return new Requirement(
          key,
          term.group("word").equals("in") ? "In" : "NotIn",
          Splitter.on(',').trimResults().splitToList(term.group("values")));
    }
    if (term.group("sign") == null) {
      return new Requirement(key, term.group("not") == null ? "Exists" : "DoesNotExist", List.of());
    }
    String operator =
        switch (term.group("sign")) {
          case "!=" -> "NotIn";
          case "<" -> "Lt";
          case ">" -> "Gt";
          default -> "In";
        };
    return new Requirement(key, operator, List.of(term.group("value")));
  }
}
