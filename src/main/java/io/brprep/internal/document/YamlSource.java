package io.brprep.internal.document;

import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.reader.StreamReader;

/**
 * Feeds SnakeYAML's scanner from a part of a string. Its own reader takes quadratic time on a long
 * line. The scanner also refuses many tabs that kubectl accepts, so it is shown each as a space,
 * and {@link YamlTabs} judges those that it skips. Nor does it know two of kubectl's escapes, a
 * backslash before a tab or an apostrophe, so it is shown others that mean the same.
 */
final class YamlSource extends StreamReader {
  private static final int[] NO_SNIPPET = {};
  private static final char BYTE_ORDER_MARK = '\uFEFF';

  private final String text;
  private final int end;
  private final boolean lacksLastBreak;
  private final boolean hasTabs;
  private final Queue<Mark> skippedTabs = new ArrayDeque<>();

  private int index;
  private int line;
  private int column;
  private @Nullable Mark mark;
  private Quoting quoting = Quoting.NONE;

  /** Where the scanner stands. It steps over a quote by itself only in a quoted scalar. */
  private enum Quoting {
    NONE,
    SINGLE,
    DOUBLE,
    AFTER_BACKSLASH;

    Quoting after(char c) {
      return switch (this) {
        case NONE -> c == '"' ? DOUBLE : c == '\'' ? SINGLE : NONE;
        case SINGLE -> c == '\'' ? NONE : SINGLE;
        case DOUBLE -> c == '"' ? NONE : c == '\\' ? AFTER_BACKSLASH : DOUBLE;
        case AFTER_BACKSLASH -> DOUBLE;
      };
    }
  }

  /** The part must not be empty. */
  YamlSource(String text, int start, int end, int firstLine) {
    super("");
    this.text = text;
    this.end = end;
    this.lacksLastBreak = text.charAt(end - 1) != '\n';
    this.index = text.charAt(start) == BYTE_ORDER_MARK ? start + 1 : start;
    this.line = firstLine - 1;
    boolean tabs = false;
    int number = firstLine;
    for (int i = start; i < end; i++) {
      char c = text.charAt(i);
      if (c >= ' ' && c <= '~') {
        continue;
      }
      if (c == '\n') {
        number++;
      } else if (c == '\t') {
        tabs = true;
      } else if (!isPrintable(c) && !Character.isSurrogate(c)) {
        throw new SyntaxException(
            number, "not YAML: control character U+%04X is not allowed".formatted((int) c));
      }
    }
    this.hasTabs = tabs;
  }

  boolean hasTabs() {
    return hasTabs;
  }

  /** The tabs that the scanner has taken for spaces and left out of every value, in order. */
  Queue<Mark> skippedTabs() {
    return skippedTabs;
  }

  boolean isBlank(int from, int to) {
    return text.substring(from, to).isBlank();
  }

  @Override
  public Mark getMark() {
    // The scanner asks several times at each token.
    if (mark == null || mark.getIndex() != index) {
      mark = new Mark("", index, line, column, NO_SNIPPET, 0);
    }
    return mark;
  }

  @Override
  public void forward(int length) {
    for (int left = length; left > 0; left--) {
      forward();
    }
  }

  @Override
  public void forward() {
    char c = charAt(index);
    if (c == '\t') {
      skippedTabs.add(getMark());
    }
    index++;
    if (c == '\n' || c == 0x85 || c == 0x2028 || c == 0x2029 || (c == '\r' && peek() != '\n')) {
      line++;
      column = 0;
    } else if (c != BYTE_ORDER_MARK) {
      column++;
    }
    quoting = quoting.after(c);
    skipBackslashOfApostrophe();
  }

  /** Between double quotes, an apostrophe means the same without its backslash. */
  private void skipBackslashOfApostrophe() {
    if (quoting == Quoting.DOUBLE && charAt(index) == '\\' && charAt(index + 1) == '\'') {
      index++;
      column++;
    }
  }

  @Override
  public int peek() {
    return peek(0);
  }

  @Override
  public int peek(int ahead) {
    char c = charAt(index + ahead);
    if (c != '\t') {
      return c;
    }
    return ahead == 0 && quoting == Quoting.AFTER_BACKSLASH ? 't' : ' ';
  }

  /** kubectl ends every line, the last too, and a block scalar keeps that break. */
  private char charAt(int at) {
    if (at < end) {
      return text.charAt(at);
    }
    return at == end && lacksLastBreak ? '\n' : '\0';
  }

  @Override
  public String prefix(int length) {
    return length == 0 || index >= end ? "" : text.substring(index, Math.min(index + length, end));
  }

  @Override
  public String prefixForward(int length) {
    String prefix = prefix(length);
    index += prefix.length();
    column += prefix.length();
    skipBackslashOfApostrophe();
    return prefix;
  }

  @Override
  public int getIndex() {
    return index;
  }

  @Override
  public int getLine() {
    return line;
  }

  @Override
  public int getColumn() {
    return column;
  }
}
