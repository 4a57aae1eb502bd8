package io.brprep.internal.bloodraven.progress;

/**
 * Something that a watch has yet to see.
 *
 * @param subject the site, Secret or field that the kind speaks of, or empty
 * @param cause what the cluster says of it, or why it cannot be read; or empty
 */
public record Awaited(Kind kind, String subject, String cause) {
  /** What can be missing. */
  public enum Kind {
    SPEC_STORED,
    RESTART,
    PROMOTION,
    RECLONE,
    KEYRING_ROTATION,
    DNS_RECORD,
    GROWN_VOLUME,
    CACHE_PODS,
    SEALED_KEYRINGS,
    RESTORE,
    NEW_SECRET,
    OPERATOR_ROLLOUT,
    /** What an edit does to objects that a watch does not read. */
    EFFECT,
    OPERATOR_SEES_SPEC,
    ONE_PRIMARY,
    POD_READY,
    REPLICATION,
    /** The time after which a site that has not restarted is known not to drift. */
    DRIFT_TO_SHOW,
    AT_REST;

    Awaited of(String subject) {
      return new Awaited(this, subject, "");
    }

    Awaited of(String subject, String cause) {
      return new Awaited(this, subject, cause);
    }
  }
}
