package io.brprep.internal.output;

/** The few looks of a terminal's text. Colour only stresses what the words already say. */
enum Style {
  BAD("1;31"),
  DOUBTFUL("1;33"),
  GOOD("1;32"),
  HEADING("1"),
  ASIDE("2");

  private final String code;

  Style(String code) {
    this.code = code;
  }

  /** Not through picocli's markup, which would also interpret a user's text. */
  String paint(String text) {
    return "\033[" + code + "m" + text + "\033[0m";
  }
}
