package io.brprep.internal.output;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Colours a line of the text format by the words that begin it. Those are a promise to scripts, and
 * a user's text never begins a line.
 */
public final class Highlighter {
  /** The first group of the pattern is painted. */
  private record Highlight(Pattern start, Style style) {
    Highlight(String start, Style style) {
      this(Pattern.compile(start), style);
    }
  }

  /** The first that matches wins. APPLYABLE is never green, since it does not mean safe. */
  private static final List<Highlight> HIGHLIGHTS =
      List.of(
          new Highlight("brprep: (NO-GO):", Style.BAD),
          new Highlight("(brprep: .*)", Style.HEADING),
          new Highlight("(REJECT|common cause:|blocked:|held:) ", Style.BAD),
          new Highlight("(WARN|SKIP|waived:|skipped:) ", Style.DOUBTFUL),
          new Highlight("(ADVICE|SUPPRESSED|UNCHECKED|expect:) ", Style.ASIDE),
          new Highlight("change: (destructive)", Style.BAD),
          new Highlight("change: (draining|replacement)", Style.DOUBTFUL),
          new Highlight("(change: .*|plan: .*|wave \\d+:|summary:)", Style.HEADING),
          new Highlight("active site after [a-z ]+: (.*)", Style.HEADING),
          new Highlight("gate: (OPEN)", Style.GOOD),
          new Highlight("gate: (CLOSED)", Style.BAD),
          new Highlight("  [a-z-]+: (met);", Style.GOOD),
          new Highlight("  [a-z-]+: (failed);", Style.BAD),
          new Highlight("  [a-z-]+: (unknown);", Style.DOUBTFUL),
          new Highlight("verdict: (NOT APPLYABLE)", Style.BAD),
          new Highlight("verdict: (APPLYABLE)", Style.HEADING));

  private Highlighter() {}

  /** A line as it is written. It is escaped first, so that its only escape codes are our own. */
  public static String line(String text, boolean colored) {
    String printable = Printable.of(text);
    return colored ? painted(printable) : printable;
  }

  private static String painted(String line) {
    for (Highlight highlight : HIGHLIGHTS) {
      Matcher start = highlight.start().matcher(line);
      if (start.lookingAt()) {
        return line.substring(0, start.start(1))
            + highlight.style().paint(start.group(1))
            + line.substring(start.end(1));
      }
    }
    return line;
  }
}
