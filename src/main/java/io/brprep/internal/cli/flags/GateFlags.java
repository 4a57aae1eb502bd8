package io.brprep.internal.cli.flags;

import io.brprep.internal.assess.evidence.GateTerms;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import picocli.CommandLine.Option;

/** Whether a change window may open, and on what evidence. */
public final class GateFlags {
  @Option(names = "--gate", description = "Decide whether the change window may open.")
  public boolean decide;

  @Option(
      names = "--evidence",
      paramLabel = "FILE",
      description = "What has been attested, for --gate.")
  public Optional<String> evidence = Optional.empty();

  @Option(
      names = "--evidence-template",
      description = "Print an empty evidence file for this change.")
  public boolean evidenceTemplate;

  @Option(
      names = "--max-backup-age",
      paramLabel = "D",
      converter = Converters.Age.class,
      description = "How old the verified backup may be; 24h by default.")
  public Duration maxBackupAge = GateTerms.DEFAULT_MAX_AGE;

  @Option(
      names = "--max-snapshot-age",
      paramLabel = "D",
      converter = Converters.Age.class,
      description = "How old the etcd snapshot may be; 24h by default.")
  public Duration maxSnapshotAge = GateTerms.DEFAULT_MAX_AGE;

  @Option(
      names = "--max-evidence-age",
      paramLabel = "D",
      converter = Converters.Age.class,
      description = "How old anything that is attested may be; 720h by default.")
  public Duration maxEvidenceAge = GateTerms.DEFAULT_MAX_EVIDENCE_AGE;

  @Option(
      names = "--now",
      paramLabel = "TIME",
      converter = Converters.Time.class,
      description = "Use this time instead of the clock.")
  public Optional<Instant> now = Optional.empty();

  /** --evidence-template also runs the gate, which works out the change's digest. */
  public boolean isWanted() {
    return decide || evidenceTemplate;
  }
}
