package io.brprep.internal.bloodraven.health;

import java.util.List;
import java.util.Optional;

/** One reason why a group is not at rest. Each kind is a record that holds its own evidence. */
public interface Reason {
  Kind kind();

  /** The sites that it is about; none if it is about the whole group. */
  default List<String> sites() {
    return List.of();
  }

  /** The operator's own word for it, where that tells two of a kind apart. */
  default String variant() {
    return "";
  }

  /** What is the matter, with the evidence, as a clause. */
  String describe();

  /**
   * The safe steps, in order. One that destroys data says so, and follows the one that saves it.
   */
  default List<String> next(Runbook runbook) {
    return List.of();
  }

  /** A cause outside the group, in words that are the same for every group that it hits. */
  default Optional<String> commonCause() {
    return Optional.empty();
  }

  /** How a reason ends. */
  enum Nature {
    /** Something is broken, and may or may not come back by itself. */
    FAULT,
    /** The operator is at work, or has work waiting. */
    UNDER_WAY,
    /** A long operation has failed, and needs a person. */
    FAILED
  }

  /** The kinds of reason. */
  enum Kind {
    OPERATOR_NOT_RUNNING(Nature.FAULT),
    SPEC_NOT_SEEN(Nature.UNDER_WAY),
    GROUP_DELETING(Nature.UNDER_WAY),
    BEING_CREATED(Nature.UNDER_WAY),
    WRITES_PAUSED(Nature.UNDER_WAY),
    /** The symptom: the status does not name one writable site. */
    PRIMARY_FAULT(Nature.FAULT),
    SPLIT_BRAIN(Nature.FAULT),
    NO_PRIMARY(Nature.FAULT),
    DNS_NOT_PUBLISHED(Nature.FAULT),
    /** The cluster has no DNSEndpoints at all. */
    DNS_NOT_INSTALLED(Nature.FAULT),
    SITE_UNREACHABLE(Nature.FAULT),
    SITE_DIVERGENT(Nature.FAULT),
    DIVERGENT_PROMOTION(Nature.FAULT),
    FOLLOWER_UNSOUND(Nature.FAULT),
    /** It lacks transactions of its own, and is not promoted until it has been recloned. */
    FOLLOWER_BARRED(Nature.FAULT),
    FOLLOWER_REJOINING(Nature.UNDER_WAY),
    KEYRING_AT_RISK(Nature.FAILED),
    /** The spec turns encryption on, and the operator will not, since the sites have data. */
    ENCRYPTION_REFUSED(Nature.FAULT),
    KEYRING_NOT_SEALED(Nature.UNDER_WAY),
    UPDATE_RUNNING(Nature.UNDER_WAY),
    UPDATE_STALLED(Nature.FAULT),
    /** An application's deployment holds updates and planned failovers. */
    LEASE_HELD(Nature.UNDER_WAY),
    FAILOVER_RUNNING(Nature.UNDER_WAY),
    FAILOVER_FAILED(Nature.FAILED),
    FAILOVER_HELD(Nature.FAILED),
    REQUEST_PENDING(Nature.UNDER_WAY),
    CLONE_RUNNING(Nature.UNDER_WAY),
    CLONE_FAILED(Nature.FAILED),
    RESTORE_REQUESTED(Nature.UNDER_WAY),
    RESTORE_RUNNING(Nature.UNDER_WAY),
    RESTORE_FAILED(Nature.FAILED),
    VOLUME_GROWING(Nature.UNDER_WAY),
    VOLUME_GROWTH_FAILED(Nature.FAILED),
    POD_BEHIND(Nature.UNDER_WAY),
    /** A site has no Ready pod, and yet the status has it answering. It is never confirmed. */
    POD_NOT_READY(Nature.FAULT),
    /** A pod is older than a write of the last two minutes. It is never confirmed. */
    RECENT_WRITE(Nature.UNDER_WAY),
    /** A state or phase has a word that brprep does not know. It is never confirmed. */
    UNKNOWN_STATE(Nature.FAULT),
    NOT_READY(Nature.FAULT),
    LAGGING(Nature.FAULT),
    DEGRADED(Nature.FAULT);

    private final Nature nature;

    Kind(Nature nature) {
      this.nature = nature;
    }

    public Nature nature() {
      return nature;
    }
  }
}
