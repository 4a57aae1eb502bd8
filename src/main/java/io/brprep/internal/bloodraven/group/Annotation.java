package io.brprep.internal.bloodraven.group;

import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Words;
import java.util.List;
import java.util.Optional;

/** The operator's annotations on a group. */
public enum Annotation {
  PLANNED_FAILOVER,
  RECLONE_SITE,
  ROTATE_KEYRING,
  REVOKE_DEPLOYMENT_LEASES,
  ENCRYPTION_ADOPT,
  STORAGE_RESTART,
  LAST_FAILOVER,
  LAST_FAILOVER_TARGET,
  PROMOTION_GTID_EXECUTED,
  PROMOTION_GTID_EXECUTED_FOR,
  CREDENTIAL_HASH,
  SYSTEM_SCHEMA_RESTRICTION,
  SERVER_UUID_HISTORY,
  CLONE_SERVER_UUID,
  ENCRYPTION_STATUS_FENCE,
  PLANNED_FAILOVER_STATUS_FENCE,
  PLANNED_FAILOVER_TERMINAL,
  PLANNED_FAILOVER_STALL_SINCE,
  PLANNED_FAILOVER_MANAGER_ABSENT_SINCE,
  PLANNED_FAILOVER_CONFIRMED;

  /** Those that ask for an operation. */
  public static final List<Annotation> REQUESTS =
      List.of(PLANNED_FAILOVER, RECLONE_SITE, ROTATE_KEYRING);

  /** The operator's own records, which ask for nothing. An exported group has them. */
  public static final List<Annotation> RECORDS =
      List.of(
          LAST_FAILOVER,
          LAST_FAILOVER_TARGET,
          PROMOTION_GTID_EXECUTED,
          PROMOTION_GTID_EXECUTED_FOR,
          CREDENTIAL_HASH,
          SYSTEM_SCHEMA_RESTRICTION,
          SERVER_UUID_HISTORY,
          CLONE_SERVER_UUID,
          ENCRYPTION_STATUS_FENCE,
          PLANNED_FAILOVER_STATUS_FENCE,
          PLANNED_FAILOVER_TERMINAL,
          PLANNED_FAILOVER_STALL_SINCE,
          PLANNED_FAILOVER_MANAGER_ABSENT_SINCE,
          PLANNED_FAILOVER_CONFIRMED);

  public static final String PREFIX = "bloodraven.shipstream.io/";

  private final String key = PREFIX + Words.id(this);

  public String key() {
    return key;
  }

  public FieldPath path() {
    return FieldPath.of("metadata", "annotations", key);
  }

  public Optional<String> on(Group group) {
    return Optional.ofNullable(group.metadata().annotations().get(key));
  }

  /** The value that a proposal brings, unless the stored group has the same already. */
  public Optional<String> addedBy(Group proposal, Group stored) {
    return on(proposal).filter(value -> !on(stored).equals(Optional.of(value)));
  }
}
