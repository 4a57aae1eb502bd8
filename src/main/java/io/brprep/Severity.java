package io.brprep;

/** How bad a finding is, mildest first, so that {@code compareTo} sets a threshold. */
public enum Severity {
  /** Departs from recommended practice. */
  ADVICE,
  /** Admitted, and will hurt later. */
  RISK,
  /** Admitted, and cannot work as written. */
  DEFECT,
  /** The API server refuses the object. */
  REJECT
}
