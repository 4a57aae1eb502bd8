package io.brprep.internal.bloodraven.rollout;

import io.brprep.internal.bloodraven.eviction.Evictions;
import io.brprep.internal.bloodraven.group.Annotation;
import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.core.Located;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** What an engineer will see besides the steps. */
public sealed interface Effect {
  /** In words. Nothing in them is escaped yet. */
  List<String> clauses();

  /**
   * Writes pause while the role is handed over. An early operator does not wait, and loses some.
   */
  record WritePause(boolean mayLoseWrites) implements Effect {
    @Override
    public List<String> clauses() {
      return EffectWords.clauses(this);
    }
  }

  /** The source is fenced first, so writes stop until the target has caught up, or this long. */
  record LagWait(String target, Duration limit) implements Effect {
    @Override
    public List<String> clauses() {
      return List.of(EffectWords.clause(this));
    }
  }

  /** Writes stop until the operator has noticed, and one of these sites has taken over. */
  record Emergency(Duration detection, List<String> heirs) implements Effect {
    @Override
    public List<String> clauses() {
      return List.of(EffectWords.clause(this));
    }
  }

  /**
   * The primary is down, and no site takes over: for these reasons or, without any, as none can.
   *
   * @param heirsAfterCooldown those that may take over later, if only a cooldown keeps them from it
   */
  record Outage(
      String site, List<Blocker> suppressors, boolean returns, List<String> heirsAfterCooldown)
      implements Effect {
    @Override
    public List<String> clauses() {
      return List.of(EffectWords.clause(this));
    }
  }

  /** The clients of the former primary are cut off. */
  record ConnectionsKilled(String site) implements Effect {
    @Override
    public List<String> clauses() {
      return List.of(EffectWords.clause(this));
    }
  }

  /** Automatic failover is off for a while. */
  record CooldownStarts(Duration length) implements Effect {
    @Override
    public List<String> clauses() {
      return List.of(EffectWords.clause(this));
    }
  }

  /** The record follows the primary. Without a successor, its next address is not known. */
  record DnsMoves(String hostname, Target from, Optional<Target> to, long ttlSeconds)
      implements Effect {
    /** A site, and its address if it has one. */
    record Target(String site, Optional<String> address) {
      static Target of(Site site) {
        return new Target(site.name(), site.address().map(Located::value));
      }
    }

    @Override
    public List<String> clauses() {
      return List.of(EffectWords.clause(this));
    }
  }

  /** The new primary stays. */
  record NoFailBack(String site) implements Effect {
    @Override
    public List<String> clauses() {
      return List.of(EffectWords.clause(this));
    }
  }

  /**
   * The nodes of the former primary are tainted.
   *
   * @param widened whether an edit gives a follower more nodes, which are tainted too
   * @param evictions empty if they were not read
   */
  record Taint(String site, String key, boolean widened, Optional<Evictions> evictions)
      implements Effect {
    @Override
    public List<String> clauses() {
      return EffectWords.clauses(this);
    }
  }

  /** No site is demoted, but an edit gives a follower more nodes, which are tainted. */
  record WiderTaint(String key, Optional<Evictions> evictions) implements Effect {
    @Override
    public List<String> clauses() {
      return EffectWords.clauses(this);
    }
  }

  /** The active site is only assumed. If it is one of these, the primary does not stay. */
  record MayBeActive(List<String> sites, boolean handsOff) implements Effect {
    @Override
    public List<String> clauses() {
      return List.of(EffectWords.clause(this));
    }
  }

  /** The stored group carries a request that the operator has not dealt with yet. */
  record PendingRequest(Annotation annotation) implements Effect {
    @Override
    public List<String> clauses() {
      return List.of(EffectWords.clause(this));
    }
  }

  /** Some builds leave a site alone while its keyring has keys that are not in escrow. */
  record UnsealedKeyring(String site) implements Effect {
    @Override
    public List<String> clauses() {
      return List.of(EffectWords.clause(this));
    }
  }

  /** Those that need no more words than their name. */
  enum Plain implements Effect {
    ROLLS_UNATTENDED,
    REQUEST_REFUSED,
    REQUEST_DEFERRED,
    WRITES_STOP_FOR_RESTART,
    ACTIVE_KEEPS_OLD_IMAGE,
    SKIPPED_KEEPS_OLD_IMAGE,
    NO_FAILOVER_TARGET,
    DIVERGENT_SITE_WINS,
    NO_STANDBY_LEFT,
    WAITS_IN_OPERATORS_QUEUE,
    CACHE_BLOCKS_DRAIN,
    BUDGET_BLOCKS_DRAIN,
    SECOND_ROLLOUT,
    INITIAL_RESTORE_FAILED,
    OPERATOR_UPGRADE_ROLLING;

    @Override
    public List<String> clauses() {
      return List.of(EffectWords.clause(this));
    }
  }
}
