package io.brprep.internal.model;

import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Words;
import java.util.List;
import java.util.Optional;

/** The annotations by which people talk to the operator. */
public enum Annotation {
  PLANNED_FAILOVER,
  RECLONE_SITE,
  ROTATE_KEYRING,
  REVOKE_DEPLOYMENT_LEASES,
  ENCRYPTION_ADOPT;

  /** Those that ask for an operation. */
  public static final List<Annotation> REQUESTS =
      List.of(PLANNED_FAILOVER, RECLONE_SITE, ROTATE_KEYRING);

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
