package io.brprep.internal.bloodraven.group;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The last planned failover, which stays in the status after it has ended.
 *
 * @param id what tells one run from the next: its runID or, in 1.6, its start time; without either,
 *     its phase
 * @param target the site to promote, if the status says
 * @param waitsFor the operator's reason for deferring it or not admitting it yet, or empty
 * @param result the operator's outcome, reason and message, as far as it gives them
 * @param outcome how it ended, or empty; 1.6 does not say
 */
public record FailoverRun(
    String id,
    Optional<String> target,
    String phase,
    String waitsFor,
    List<String> result,
    String outcome,
    List<String> warnings,
    Optional<Instant> completionTime) {
  public boolean succeeded() {
    return phase.equals("Succeeded");
  }

  public boolean failed() {
    return phase.equals("Failed");
  }

  public boolean hasEnded() {
    return succeeded() || failed();
  }

  /** Whether it failed halfway, rather than being turned down or rolled back. */
  public boolean brokeOff() {
    return Set.of("SourceLeftFenced", "PromotedUnconfirmed", "ManualRecoveryRequired")
        .contains(outcome);
  }

  /** Whether it has been asked for, and may still begin. */
  public boolean isPending() {
    return phase.equals("Deferred") || (phase.equals("Admitting") && !waitsFor.isEmpty());
  }

  public boolean isUnderWay() {
    return !hasEnded() && !isPending();
  }
}
