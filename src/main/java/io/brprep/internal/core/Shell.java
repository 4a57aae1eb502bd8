package io.brprep.internal.core;

import java.util.regex.Pattern;

/** Words of a command that the user is meant to paste into a POSIX shell. */
public final class Shell {
  private static final Pattern PLAIN_WORD = Pattern.compile("[\\w@%+=:,./-]+");

  private Shell() {}

  public static String word(String text) {
    return PLAIN_WORD.matcher(text).matches() ? text : "'" + text.replace("'", "'\\''") + "'";
  }

  /** A path as one word that cannot pass for a flag. */
  public static String path(String path) {
    return word(path.startsWith("-") ? "./" + path : path);
  }
}
