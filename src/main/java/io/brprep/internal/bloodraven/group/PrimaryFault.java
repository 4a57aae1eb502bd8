package io.brprep.internal.bloodraven.group;

import java.util.List;

/**
 * Why a group has no single primary for the operator to start from.
 *
 * @param sites those that the fault is about, if any
 */
public record PrimaryFault(Kind kind, List<String> sites) {
  /** The kinds of fault. */
  public enum Kind {
    SEVERAL_WRITABLE,
    NONE_NAMED,
    NOT_IN_SPEC,
    NOT_WRITABLE,
    NO_CANDIDATE,
    NO_LONGER_A_CANDIDATE,
    /** The status lists no site, so the active one is only assumed. */
    NOT_REPORTED,
    GROUP_DELETING;

    public PrimaryFault of(String... sites) {
      return new PrimaryFault(this, List.of(sites));
    }
  }
}
