package io.brprep.internal.cli.flags;

import java.util.Map;

/** The values of {@code --color}. */
public enum ColorMode {
  AUTO,
  ALWAYS,
  NEVER;

  /** As no-color.org asks, an empty NO_COLOR is not set, and a flag overrides it. */
  public boolean colors(boolean isTerminal, Map<String, String> environment) {
    return switch (this) {
      case ALWAYS -> true;
      case NEVER -> false;
      case AUTO ->
          isTerminal
              && environment.getOrDefault("NO_COLOR", "").isEmpty()
              && !"dumb".equals(environment.get("TERM"));
    };
  }
}
