package io.brprep.internal.output;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A document in GitHub's Markdown. Its methods take markup, so whatever is not a literal passes
 * through {@link #text} or {@link #code} first.
 */
final class Markdown {
  /** A word, a list index such as that of {@code sites[0]}, or a character that is markup. */
  private static final Pattern TOKEN =
      Pattern.compile("([\\w@#:/.+-]+)|((?<=\\w)\\[\\d*](?![(\\[]))|[\\\\`*\\[\\]<|&~$]");

  /** Hosts make links, mentions and emoji of these even when escaped, but not in a code span. */
  private static final Pattern LINKED =
      Pattern.compile("[@#]|//|www\\.|\\bgh-\\d|\\B:[\\w+-]+:", Pattern.CASE_INSENSITIVE);

  /** Between two letters or digits an underscore is no emphasis. */
  private static final Pattern LOOSE_UNDERSCORE =
      Pattern.compile("(?<!\\p{Alnum})_|_(?!\\p{Alnum})");

  private static final Pattern BLOCK_START = Pattern.compile("^(\\d+(?=[.)](?: |$))|(?=[-+>=]))");
  private static final Pattern NAME = Pattern.compile("[\\w@:/.\\[\\]-]+");

  private final List<String> blocks = new ArrayList<>();

  /** Markup that shows this text. Ordinary names stay as they are, so that a search finds them. */
  static String text(String text) {
    String inline =
        TOKEN
            .matcher(Printable.of(text).strip())
            .replaceAll(token -> Matcher.quoteReplacement(escape(token)));
    return BLOCK_START.matcher(inline).replaceFirst("$1\\\\");
  }

  /** A name in a code span or, since nothing can be escaped in one, an odd name as text. */
  static String code(String name) {
    return NAME.matcher(name).matches() ? '`' + name + '`' : text(name);
  }

  private static String escape(MatchResult token) {
    String found = token.group();
    if (token.group(1) != null) {
      return LINKED.matcher(found).find()
          ? '`' + found + '`'
          : LOOSE_UNDERSCORE.matcher(found).replaceAll("\\\\_");
    }
    if (token.group(2) != null) {
      return found;
    }
    return found.equals("<") ? "&lt;" : '\\' + found;
  }

  void heading(int level, String title) {
    blocks.add("#".repeat(level) + " " + title);
  }

  void paragraph(String markup) {
    blocks.add(markup);
  }

  void bullets(List<String> items) {
    lines(items.stream().map(item -> "- " + item).toList());
  }

  void numbered(List<String> items) {
    lines(IntStream.range(0, items.size()).mapToObj(i -> (i + 1) + ". " + items.get(i)).toList());
  }

  void quote(List<String> paragraphs) {
    blocks.add(paragraphs.stream().map(each -> "> " + each).collect(joining("\n>\n")));
  }

  void table(List<String> head, List<List<String>> rows) {
    List<String> lines = new ArrayList<>();
    lines.add(row(head));
    lines.add(row(Collections.nCopies(head.size(), "---")));
    rows.forEach(cells -> lines.add(row(cells)));
    lines(lines);
  }

  void mermaid(List<String> source) {
    blocks.add("```mermaid\n" + String.join("\n", source) + "\n```");
  }

  private static String row(List<String> cells) {
    return "| " + String.join(" | ", cells) + " |";
  }

  private void lines(List<String> lines) {
    if (!lines.isEmpty()) {
      blocks.add(String.join("\n", lines));
    }
  }

  @Override
  public String toString() {
    return String.join("\n\n", blocks) + "\n";
  }
}
