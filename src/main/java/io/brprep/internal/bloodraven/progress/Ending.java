package io.brprep.internal.bloodraven.progress;

import java.util.List;
import java.util.Optional;

/** How a watch ends. */
public sealed interface Ending {
  Outcome outcome();

  /** From best to worst. The words are a promise to scripts. */
  enum Outcome {
    FINISHED,
    INTERRUPTED,
    TIMED_OUT,
    STALLED,
    DEVIATED
  }

  /**
   * Every step was seen done, and the group at rest. These sites were passed over, or are unsound.
   */
  record Finished(List<String> leftBehind) implements Ending {
    @Override
    public Outcome outcome() {
      return Outcome.FINISHED;
    }
  }

  /** The operator says so. */
  record Stalled(String message) implements Ending {
    @Override
    public Outcome outcome() {
      return Outcome.STALLED;
    }
  }

  /**
   * Reality has left the plan.
   *
   * @param subjects the sites or the operator's words that the kind speaks of
   */
  record Deviated(Deviation kind, List<String> subjects) implements Ending {
    @Override
    public Outcome outcome() {
      return Outcome.DEVIATED;
    }
  }

  /**
   * The time is up, or the user has had enough.
   *
   * @param blind why the cluster could not be seen at that moment
   */
  record CutShort(Outcome outcome, Optional<String> blind) implements Ending {}

  /** The ways to leave a plan. */
  enum Deviation {
    GROUP_DELETED(false),
    OTHER_SPEC(false),
    /** The lost primary, and the site that took over. */
    EMERGENCY_FAILOVER(false),
    /** The site that is active. */
    OTHER_SITE_PROMOTED(false),
    FAILOVER_FAILED(false),
    /** As an emergency failover, but told from the former primary's being down with its old pod. */
    PRIMARY_REPLACED(true),
    /** The site that was promoted out of turn. */
    PROMOTED_EARLY(true),
    /** The site whose pod changed before the spec did. */
    RESTARTED_EARLY(true);

    private final boolean acrossObjects;

    Deviation(boolean acrossObjects) {
      this.acrossObjects = acrossObjects;
    }

    Ending of(String... subjects) {
      return new Deviated(this, List.of(subjects));
    }
  }

  /**
   * Whether it is read from several kinds of object. Their watches report independently, so it can
   * seem to hold for a moment only because one of them is late.
   */
  default boolean mayBeTransient() {
    return this instanceof Finished
        || (this instanceof Deviated deviated && deviated.kind().acrossObjects);
  }
}
