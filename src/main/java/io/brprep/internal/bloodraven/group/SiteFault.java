package io.brprep.internal.bloodraven.group;

/**
 * Why the operator passes a site over.
 *
 * @param state the status's own word for it, or empty
 */
public record SiteFault(String site, Kind kind, String state) {
  /** The kinds of fault. */
  public enum Kind {
    NOT_IN_STATUS,
    NOT_READ_ONLY,
    NOT_REPLICATING,
    /** It replicates, but not yet from the active site. */
    NOT_CONVERGED,
    /** It has transactions that the primary lacks. */
    DIVERGENT,
    MUST_BE_RECLONED,
    ROTATING_KEYRING,
    AWAITS_RECLONE_AFTER_RESTORE,
    WORKLOAD_REFUSED,
    NOT_A_CANDIDATE;

    public SiteFault of(String site) {
      return new SiteFault(site, this, "");
    }
  }
}
