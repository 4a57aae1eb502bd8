package io.brprep.internal.output;

/** Keeps a user's text from starting a line of its own, or from steering a terminal. */
public final class Printable {
  private Printable() {}

  public static String of(String text) {
    if (text.chars().allMatch(c -> c >= ' ' && c <= '~')) {
      return text;
    }
    var printable = new StringBuilder();
    text.codePoints()
        .forEach(
            c -> {
              switch (c) {
                case '\n' -> printable.append("\\n");
                case '\r' -> printable.append("\\r");
                case '\t' -> printable.append("\\t");
                default ->
                    printable.append(
                        isHidden(c)
                            ? (c < 0x100 ? "\\x%02x" : "\\u%04x").formatted(c)
                            : Character.toString(c));
              }
            });
    return printable.toString();
  }

  /**
   * Controls, line separators, direction marks and overrides, half characters and non-characters.
   */
  static boolean isHidden(int c) {
    int type = Character.getType(c);
    return type == Character.CONTROL
        || type == Character.LINE_SEPARATOR
        || type == Character.PARAGRAPH_SEPARATOR
        || type == Character.SURROGATE
        || c == 0x061C
        || c == 0x200E
        || c == 0x200F
        || (c >= 0x202A && c <= 0x202E)
        || (c >= 0x2066 && c <= 0x2069)
        || c == 0xFFFE
        || c == 0xFFFF;
  }
}
