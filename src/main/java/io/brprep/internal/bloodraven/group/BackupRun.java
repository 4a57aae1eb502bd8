package io.brprep.internal.bloodraven.group;

import io.brprep.internal.kubernetes.objects.ObjectId;
import java.time.Instant;
import java.util.Optional;

/**
 * A MysqlBackup.
 *
 * @param usable whether it succeeded, is not being deleted, and is not marked unready
 * @param groupUid the uid of the group that made it, which operator 1.6 does not record
 * @param storageType S3 or PVC, if the status says
 * @param bucket the S3 bucket, and {@code endpoint} its server, if the status says
 */
public record BackupRun(
    ObjectId id,
    String uid,
    String group,
    String profile,
    String phase,
    boolean usable,
    Optional<Instant> created,
    Optional<Instant> completed,
    Optional<String> groupUid,
    Optional<String> storageType,
    Optional<String> bucket,
    Optional<String> endpoint) {

  /** A MysqlBackupVerification that succeeded, and the dump that it loaded. */
  public record Verification(ObjectId id, String group, String dump, Optional<String> dumpUid) {
    public boolean proves(BackupRun other) {
      return group.equals(other.group)
          && dump.equals(other.id.name())
          && dumpUid.equals(Optional.of(other.uid));
    }
  }
}
