package io.brprep;

/** What a change disturbs, mildest first, so that {@code compareTo} sets a threshold. */
public enum ChangeClass {
  /** Nothing. */
  IN_PLACE,
  /** An address is replaced. */
  REPLACEMENT,
  /** Something that serves stops. */
  DRAINING,
  /** Data is gone, or brprep cannot say that it is not. */
  DESTRUCTIVE
}
