package io.brprep.internal.bloodraven.progress;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** How a watch ends. */
public sealed interface Ending {
  Outcome outcome();

  /** Gives each kind of ending its own treatment, with no kind forgotten. */
  <R> R accept(Visitor<R> visitor);

  /** How long it must have held before the read that confirms it. */
  default Duration settlingTime() {
    return Duration.ZERO;
  }

  /** From best to worst. The words are a promise to scripts. */
  enum Outcome {
    FINISHED,
    UNVERIFIED,
    INTERRUPTED,
    TIMED_OUT,
    STALLED,
    DEVIATED
  }

  /** One method for each kind of ending. */
  interface Visitor<R> {
    R finished(Finished ending);

    R unverified(Unverified ending);

    R stalled(Stalled ending);

    R deviated(Deviated ending);

    R cutShort(CutShort ending);
  }

  /**
   * Every part of the change was seen done.
   *
   * @param amiss what keeps the group from being at rest, as it did before the change
   */
  record Finished(List<String> amiss) implements Ending {
    /** The operator writes several objects in a row, and the first may look like the end. */
    private static final Duration SETTLING_TIME = Duration.ofMillis(500);

    @Override
    public Outcome outcome() {
      return Outcome.FINISHED;
    }

    @Override
    public Duration settlingTime() {
      return SETTLING_TIME;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.finished(this);
    }
  }

  /**
   * All that can be seen is done.
   *
   * @param passedOver the followers that the operator has left out
   */
  record Unverified(List<Awaited> unseen, List<String> passedOver) implements Ending {
    @Override
    public Outcome outcome() {
      return Outcome.UNVERIFIED;
    }

    /** A follower may be unsound only until the operator has pointed it at the new primary. */
    @Override
    public Duration settlingTime() {
      return passedOver.isEmpty() ? Finished.SETTLING_TIME : Duration.ofSeconds(2);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.unverified(this);
    }
  }

  /**
   * An update has stopped for good, or a long operation has failed.
   *
   * @param failed that operation, if it is the plan's own
   * @param message otherwise what the operator says
   */
  record Stalled(Optional<Awaited> failed, String message) implements Ending {
    @Override
    public Outcome outcome() {
      return Outcome.STALLED;
    }

    /** A status lags behind the pods, so it may be about to be replaced. */
    @Override
    public Duration settlingTime() {
      return Duration.ofSeconds(2);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.stalled(this);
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

    /** The operator removes a request and writes the status in two requests. */
    @Override
    public Duration settlingTime() {
      return kind == Deviation.REQUEST_DROPPED ? Duration.ofSeconds(3) : Duration.ZERO;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.deviated(this);
    }
  }

  /**
   * The time is up, or the user has had enough.
   *
   * @param blind why the cluster could not be seen at that moment
   */
  record CutShort(Outcome outcome, Optional<String> blind) implements Ending {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.cutShort(this);
    }
  }

  /** The ways to leave a plan, each with its subjects. */
  enum Deviation {
    GROUP_DELETED,
    OTHER_SPEC,
    /** The lost primary, and the site that took over. */
    EMERGENCY_FAILOVER,
    /** The site that is active. */
    OTHER_SITE_PROMOTED,
    FAILOVER_FAILED,
    /** As an emergency failover, but told from the former primary's being down with its old pod. */
    PRIMARY_REPLACED,
    /** The site that was promoted out of turn. */
    PROMOTED_EARLY,
    /** The site whose pod changed before the spec did. */
    RESTARTED_EARLY,
    /** The former primary, which has its new pod and the role. */
    MOVED_ON,
    /** The site for which work was asked and not begun. */
    REQUEST_DROPPED;

    Ending of(String... subjects) {
      return new Deviated(this, List.of(subjects));
    }
  }
}
