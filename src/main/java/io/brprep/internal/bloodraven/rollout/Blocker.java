package io.brprep.internal.bloodraven.rollout;

import io.brprep.internal.bloodraven.group.PrimaryFault;
import io.brprep.internal.bloodraven.group.SiteFault;
import java.time.Instant;
import java.util.List;

/** Something for which the operator waits, or refuses what it was asked. */
public sealed interface Blocker {
  Id id();

  /** What it is, and what clears it. Nothing in it is escaped yet. */
  String detail();

  /** The ids that reports show. They are a promise to scripts. */
  enum Id {
    NO_ACTIVE_SITE,
    NO_PROMOTABLE_STANDBY,
    UPDATE_RUNNING,
    UPDATE_STALLED,
    BOOTSTRAPPING,
    PLANNED_FAILOVER,
    RESTORE_RUNNING,
    FAILOVER_HOLD,
    OPERATOR_ROLLOUT,
    DEPLOYMENT_LEASE,
    TARGET_NOT_PROMOTABLE,
    COOLDOWN,
    SITE_DOWN
  }

  /** There is no primary to start from. */
  record NoPrimary(PrimaryFault fault) implements Blocker {
    @Override
    public String detail() {
      return BlockerWords.detail(this);
    }

    @Override
    public Id id() {
      return Id.NO_ACTIVE_SITE;
    }
  }

  /** The active site has drifted, and each other candidate has a fault. */
  record NoSuccessor(String active, List<SiteFault> candidates) implements Blocker {
    @Override
    public String detail() {
      return BlockerWords.detail(this);
    }

    @Override
    public Id id() {
      return Id.NO_PROMOTABLE_STANDBY;
    }
  }

  /** The site that a planned failover names cannot be promoted. */
  record UnfitTarget(SiteFault fault) implements Blocker {
    @Override
    public String detail() {
      return BlockerWords.detail(this);
    }

    @Override
    public Id id() {
      return Id.TARGET_NOT_PROMOTABLE;
    }
  }

  /** The last failover is too recent for a planned one. */
  record Cooldown(Instant until) implements Blocker {
    @Override
    public String detail() {
      return BlockerWords.detail(this);
    }

    @Override
    public Id id() {
      return Id.COOLDOWN;
    }
  }

  /**
   * Other work, or a state of the group, that comes first.
   *
   * @param subject the phase, site, Lease, run or message that the kind speaks of, or empty
   */
  record Hold(Kind kind, String subject) implements Blocker {
    @Override
    public String detail() {
      return BlockerWords.detail(this);
    }

    @Override
    public Id id() {
      return kind.id;
    }
  }

  /** The kinds of hold. */
  enum Kind {
    NO_REPLICATION_USER(Id.NO_PROMOTABLE_STANDBY),
    UPDATE_RUNNING(Id.UPDATE_RUNNING),
    UPDATE_STALLED(Id.UPDATE_STALLED),
    /** A site that keeps its pod is down, on which an ordered update stalls. */
    UNDRIFTED_SITE_DOWN(Id.UPDATE_STALLED),
    BOOTSTRAPPING(Id.BOOTSTRAPPING),
    /** It holds what any clone holds, but leaves automatic failover on. */
    READER_BOOTSTRAPPING(Id.BOOTSTRAPPING),
    FAILOVER_RUNNING(Id.PLANNED_FAILOVER),
    RESTORE_RUNNING(Id.RESTORE_RUNNING),
    FAILOVER_HELD(Id.FAILOVER_HOLD),
    OPERATOR_UPGRADE_QUEUED(Id.OPERATOR_ROLLOUT),
    /** No operator runs, so nothing fails over. */
    OPERATOR_DOWN(Id.OPERATOR_ROLLOUT),
    LEASE_HELD(Id.DEPLOYMENT_LEASE),
    LEASE_REVOCATION_PENDING(Id.DEPLOYMENT_LEASE),
    OTHER_SITE_DOWN(Id.SITE_DOWN),
    /** A planned failover has been asked for, and the operator has put it off for this reason. */
    DEFERRED_FOR_COOLDOWN(Id.COOLDOWN),
    DEFERRED_FOR_LEASE(Id.DEPLOYMENT_LEASE),
    NOT_ADMITTED_YET(Id.SITE_DOWN);

    private final Id id;

    Kind(Id id) {
      this.id = id;
    }

    Blocker of(String subject) {
      return new Hold(this, subject);
    }
  }

  default boolean is(Kind kind) {
    return this instanceof Hold hold && hold.kind() == kind;
  }
}
