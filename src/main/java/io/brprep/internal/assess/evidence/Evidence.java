package io.brprep.internal.assess.evidence;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * What people attest about a change. A section in which nothing is filled in is empty.
 *
 * @param change the digest of the change that it is for
 * @param backupOffCluster whether an endpoint that may be in the cluster is outside it
 */
public record Evidence(
    Optional<String> change,
    Optional<Communication> communication,
    Optional<EtcdSnapshot> etcdSnapshot,
    Optional<Exercise> rollback,
    Optional<Exercise> drainRehearsal,
    Optional<Boolean> backupOffCluster) {

  /** The notice to those affected. */
  public record Communication(
      Optional<Instant> sentAt, List<String> to, Optional<String> reference) {}

  /** A snapshot of the cluster's own state, or the reason why none can be taken. */
  public record EtcdSnapshot(
      Optional<Instant> takenAt,
      Optional<Instant> verifiedAt,
      boolean offCluster,
      Optional<String> location,
      Optional<String> notApplicable) {}

  /** Something that was tried out beforehand. */
  public record Exercise(Optional<Instant> at, Optional<String> reference) {}
}
