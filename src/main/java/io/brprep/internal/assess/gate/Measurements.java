package io.brprep.internal.assess.gate;

import io.brprep.internal.assess.Assessment;
import io.brprep.internal.assess.evidence.GateTerms;
import io.brprep.internal.assess.proposal.Proposal;
import java.time.Instant;

/** The conditions of a gate that are read from the cluster, and the digest of their change. */
public record Measurements(
    String changeDigest, Instant takenAt, Answer health, Answer backup, Answer capacity) {

  public static Measurements of(Assessment assessment, GateTerms terms) {
    Proposal proposal = assessment.proposal();
    String digest = proposal.digestBasis().orElseThrow().digest(proposal);

    return new Measurements(
        digest,
        assessment.now(),
        Health.of(assessment),
        backup(assessment, digest, terms),
        Capacity.of(assessment));
  }

  /** Evidence about the backups' endpoint counts only if it is for the change with this digest. */
  public static Answer backup(Assessment assessment, String digest, GateTerms terms) {
    var attested = new Attested(terms.evidence(), digest, assessment.now(), terms.maxEvidenceAge());
    return RecentBackup.of(assessment, terms.maxBackupAge(), attested.backupOffCluster());
  }
}
