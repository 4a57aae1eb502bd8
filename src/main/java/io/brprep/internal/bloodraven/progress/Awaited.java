package io.brprep.internal.bloodraven.progress;

import java.util.Optional;

/**
 * The first thing that keeps a watch from finishing.
 *
 * @param site the one that the kind speaks of, or empty
 */
public record Awaited(Kind kind, String site) {
  /** What can be missing. */
  public enum Kind {
    SPEC_STORED,
    RESTART,
    PROMOTION,
    OPERATOR_SEES_SPEC,
    OPERATOR_AT_REST,
    ONE_PRIMARY,
    POD_READY,
    REPLICATION;

    Optional<Awaited> of(String site) {
      return Optional.of(new Awaited(this, site));
    }
  }
}
