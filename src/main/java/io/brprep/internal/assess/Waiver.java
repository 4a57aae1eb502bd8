package io.brprep.internal.assess;

/** Why a finding is suppressed. */
public enum Waiver {
  /** By --ignore, or that key of the policy. */
  IGNORED,
  /** By the annotation brprep/ignore. */
  ANNOTATED,
  /** By --new-only, since the stored group has it too. */
  NOT_NEW
}
