package io.brprep.internal.bloodraven.change;

import java.util.Locale;

/** What an edit disturbs, mildest first. */
public enum ChangeClass {
  /** Nothing. */
  IN_PLACE,
  /** An address is replaced. */
  REPLACEMENT,
  /** Something that serves stops. */
  DRAINING,
  /** Data is gone. */
  DESTRUCTIVE;

  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }
}
