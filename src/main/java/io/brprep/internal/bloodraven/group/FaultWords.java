package io.brprep.internal.bloodraven.group;

/** What is wrong with a primary or a follower, in words. */
public final class FaultWords {
  private FaultWords() {}

  /** What completes a sentence that begins with the site. */
  public static String predicate(SiteFault fault) {
    return switch (fault.kind()) {
      case NOT_IN_STATUS -> "is not in the status";
      case NOT_READ_ONLY -> "is " + (fault.state().isEmpty() ? "in no known state" : fault.state());
      case NOT_REPLICATING -> "is not replicating";
      case NOT_CONVERGED ->
          "does not yet replicate directly from the active site (" + fault.state() + ")";
      case DIVERGENT -> "has transactions that the primary lacks (" + fault.state() + ")";
      case MUST_BE_RECLONED -> "must be recloned (" + fault.state() + ")";
      case ROTATING_KEYRING -> "is rotating its keyring";
      case AWAITS_RECLONE_AFTER_RESTORE -> "waits to be recloned after a restore";
      case WORKLOAD_REFUSED ->
          "has a Deployment that the operator refuses to update (WorkloadSelectorMismatch)";
      case NOT_A_CANDIDATE -> "is no primary candidate";
    };
  }

  public static String of(SiteFault fault) {
    return fault.site() + " " + predicate(fault);
  }

  public static String predicate(SiteStatus.Lag lag) {
    return lag.seconds()
        .map(
            seconds ->
                "is %ss behind its source, and maxLagSeconds is %s"
                    .formatted(seconds, lag.limitSeconds()))
        .orElse("is lagging");
  }

  public static String of(PrimaryFault fault) {
    String sites = String.join(", ", fault.sites());
    return switch (fault.kind()) {
      case SEVERAL_WRITABLE -> "several sites are writable: " + sites;
      case NONE_NAMED -> "the status names no active site";
      case NOT_IN_SPEC -> "the active site " + sites + " is not in spec.sites";
      case NOT_WRITABLE -> "the active site " + sites + " is not writable";
      case NO_CANDIDATE -> "no site is a primary candidate";
      case NO_LONGER_A_CANDIDATE ->
          "the active site " + sites + " is no primary candidate in the new spec";
      case NOT_REPORTED -> "the status shows no writable site, so these steps rest on assumption";
      case GROUP_DELETING -> "the group is being deleted";
    };
  }
}
