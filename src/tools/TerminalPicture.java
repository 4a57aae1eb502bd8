import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Runs brprep and prints an SVG picture of a terminal with its output. The arguments are the
 * program, then {@code --}, then brprep's own.
 */
public final class TerminalPicture {
  private static final int COLUMNS = 112;
  private static final double COLUMN_WIDTH = 8.4;
  private static final int LINE_HEIGHT = 19;
  private static final int MARGIN = 16;

  /** A change of style, a word, or one space or line break. */
  private static final Pattern PIECE = Pattern.compile("\033\\[([\\d;]*)m|[^\\s\033]+|(?s:.)");

  private static final Map<String, String> STYLES =
      Map.of(
          "1", "font-weight='bold'",
          "2", "fill='#8b949e'",
          "1;31", "font-weight='bold' fill='#ff7b72'",
          "1;32", "font-weight='bold' fill='#56d364'",
          "1;33", "font-weight='bold' fill='#e3b341'");

  private TerminalPicture() {}

  public static void main(String[] words) throws IOException {
    List<String> all = List.of(words);
    List<String> arguments = all.subList(all.indexOf("--") + 1, all.size());
    List<String> command = new ArrayList<>(all.subList(0, all.indexOf("--")));
    command.addAll(arguments);
    command.add("--color=always");
    Process brprep = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(brprep.getInputStream().readAllBytes(), UTF_8);

    String prompt = "\033[2m$\033[0m kubectl brprep " + String.join(" ", arguments) + "\n";
    System.out.write(picture(rows(prompt + output)).getBytes(UTF_8));
  }

  /** The markup of each row of the screen. A long line wraps between words. */
  private static List<String> rows(String screen) {
    List<String> rows = new ArrayList<>();
    var row = new StringBuilder();
    String style = "";
    int column = 0;
    for (Matcher piece = PIECE.matcher(screen); piece.find(); ) {
      if (piece.group(1) != null) {
        style = STYLES.getOrDefault(piece.group(1), "");
        row.append("</tspan><tspan ").append(style).append('>');
        continue;
      }
      boolean isBreak = piece.group().equals("\n");
      boolean overflows = !piece.group().isBlank() && column + piece.group().length() > COLUMNS;
      if (isBreak || overflows) {
        rows.add(("<tspan>" + row + "</tspan>").replaceAll("<tspan[^>]*></tspan>", ""));
        row = new StringBuilder("</tspan><tspan " + style + ">");
        column = 0;
      }
      if (!isBreak) {
        row.append(piece.group().replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;"));
        column += piece.group().length();
      }
    }
    return rows;
  }

  private static String picture(List<String> rows) {
    var text = new StringBuilder();
    for (int i = 0; i < rows.size(); i++) {
      int baseline = MARGIN + (i + 1) * LINE_HEIGHT - 5;
      text.append(
          "<text x='%s' y='%s' xml:space='preserve'>%s</text>\n"
              .formatted(MARGIN, baseline, rows.get(i)));
    }
    return """
    <svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %1$s %2$s' width='%1$s' height='%2$s'
      font-family='Menlo, Consolas, DejaVu Sans Mono, monospace' font-size='14' fill='#e6edf3'>
    <rect width='%1$s' height='%2$s' rx='8' fill='#0d1117'/>
    %3$s</svg>
    """
        .formatted(
            Math.round(COLUMNS * COLUMN_WIDTH) + 2 * MARGIN,
            rows.size() * LINE_HEIGHT + 2 * MARGIN,
            text);
  }
}
