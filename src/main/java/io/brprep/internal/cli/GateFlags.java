package io.brprep.internal.cli;

import io.brprep.internal.gate.Gate;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import picocli.CommandLine.Option;

/** Whether a change window may open, and on what evidence. */
final class GateFlags {
  @Option(names = "--gate", description = "Decide whether the change window may open.")
  boolean decide;

  @Option(
      names = "--evidence",
      paramLabel = "FILE",
      description = "What has been attested, for --gate.")
  Optional<String> evidence = Optional.empty();

  @Option(
      names = "--evidence-template",
      description = "Print an empty evidence file for this change.")
  boolean evidenceTemplate;

  @Option(
      names = "--max-backup-age",
      paramLabel = "D",
      converter = Converters.Age.class,
      description = "How old the verified backup may be; 24h by default.")
  Duration maxBackupAge = Gate.Terms.DEFAULT_MAX_AGE;

  @Option(
      names = "--max-snapshot-age",
      paramLabel = "D",
      converter = Converters.Age.class,
      description = "How old the etcd snapshot may be; 24h by default.")
  Duration maxSnapshotAge = Gate.Terms.DEFAULT_MAX_AGE;

  @Option(
      names = "--max-evidence-age",
      paramLabel = "D",
      converter = Converters.Age.class,
      description = "How old anything that is attested may be; 720h by default.")
  Duration maxEvidenceAge = Duration.ofDays(30);

  @Option(
      names = "--now",
      paramLabel = "TIME",
      converter = Converters.Time.class,
      description = "Use this time instead of the clock.")
  Optional<Instant> now = Optional.empty();

  /** A template needs the gate too, for the digest of the change. */
  boolean isWanted() {
    return decide || evidenceTemplate;
  }
}
