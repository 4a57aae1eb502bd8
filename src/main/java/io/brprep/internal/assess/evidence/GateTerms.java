package io.brprep.internal.assess.evidence;

import java.time.Duration;
import java.util.Optional;

/**
 * What a gate is asked to accept.
 *
 * @param onRecording whether it is asked about the past, and so cannot open
 */
public record GateTerms(
    Optional<Evidence> evidence,
    Duration maxBackupAge,
    Duration maxSnapshotAge,
    Duration maxEvidenceAge,
    boolean onRecording) {
  public static final Duration DEFAULT_MAX_AGE = Duration.ofHours(24);
  public static final Duration DEFAULT_MAX_EVIDENCE_AGE = Duration.ofDays(30);

  /** The default ages. */
  public static GateTerms of(Optional<Evidence> evidence) {
    return new GateTerms(
        evidence, DEFAULT_MAX_AGE, DEFAULT_MAX_AGE, DEFAULT_MAX_EVIDENCE_AGE, false);
  }
}
