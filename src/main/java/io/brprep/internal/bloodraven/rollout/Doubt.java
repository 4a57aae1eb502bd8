package io.brprep.internal.bloodraven.rollout;

import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Unchecked;
import io.brprep.internal.core.Words;
import java.util.Set;

/** Something that a prediction rests on and brprep does not know. */
public sealed interface Doubt {
  Gap gap();

  default Topic topic() {
    return Topic.PLAN;
  }

  /** As a check that gave no answer. */
  default Unchecked unchecked() {
    return Unchecked.of(Words.id(topic()), gap());
  }

  /**
   * The steps themselves are in doubt.
   *
   * @param subject the field, site, Secret or annotation that the kind speaks of
   */
  record OfSteps(Kind kind, String subject) implements Doubt {
    @Override
    public Gap gap() {
      return DoubtWords.gap(this);
    }
  }

  /** A new candidate comes before the successor, and may have cloned by the time of the handoff. */
  record Rival(String added, String successor) implements Doubt {
    @Override
    public Gap gap() {
      return DoubtWords.gap(this);
    }
  }

  /** Something could not be read. */
  record Unread(Topic topic, Gap gap) implements Doubt {}

  /** Why steps are in doubt. */
  enum Kind {
    UNKNOWN_EDIT,
    UNKNOWN_STRATEGY,
    UNKNOWN_ROLE,
    UNKNOWN_REQUEST,
    TOO_MANY_SITES,
    UNATTRIBUTED_WORKLOAD,
    NO_IMAGE,
    UNKNOWN_REPLICATION_USER,
    MALFORMED_STATUS,
    PENDING_FAILOVER,
    UNSETTLED_PRIMARY,
    /** A failover is asked for to the site that is only assumed to be active. */
    ASSUMED_PRIMARY,
    /** A site stops being a candidate, and is only assumed not to be active. */
    ASSUMED_FOLLOWER,
    /** A candidate is lost, and is only assumed not to be active. */
    ASSUMED_STANDBY,
    /** Several pieces of work arrive together, and nothing settles which begins first. */
    RACE;

    public Doubt of(String subject) {
      return new OfSteps(this, subject);
    }
  }

  /** What the unread thing would have told. */
  enum Topic {
    PLAN,
    APPLY,
    SECRETS,
    TERRAFORM,
    DEPLOYMENT_LEASE,
    EVICTIONS,
    DISRUPTION_BUDGETS
  }

  /** Whether other sites could restart or be promoted than the plan says. */
  default boolean touchesSteps() {
    return Set.of(Topic.PLAN, Topic.APPLY, Topic.SECRETS, Topic.TERRAFORM).contains(topic());
  }
}
