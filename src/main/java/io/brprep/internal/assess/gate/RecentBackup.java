package io.brprep.internal.assess.gate;

import com.google.common.collect.Multimap;
import com.google.common.collect.Multimaps;
import io.brprep.internal.assess.Assessment;
import io.brprep.internal.bloodraven.group.Backup;
import io.brprep.internal.bloodraven.group.BackupRun;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.release.Release;
import io.brprep.internal.core.Fact;
import io.brprep.internal.kubernetes.values.GoDuration;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Whether one and the same backup of this very group is recent, off-cluster and verified.
 *
 * @param vouched what the evidence says of an endpoint that may be in the cluster
 */
record RecentBackup(Group group, Instant now, Duration maxAge, Answer vouched) {
  /** The operator's clock and this one may differ a little. */
  private static final Duration SKEW = Duration.ofMinutes(5);

  static Answer of(Assessment assessment, Duration maxAge, Answer vouched) {
    String namespace = assessment.proposal().group().id().namespace();
    var proofs = assessment.cluster().verifications(namespace);
    return Answer.given(
        assessment.cluster().backups(namespace),
        dumps ->
            assessment
                .proposal()
                .running()
                .map(
                    group ->
                        new RecentBackup(group, assessment.now(), maxAge, vouched)
                            .decide(dumps, proofs))
                .orElseGet(
                    () -> Answer.failed("the group is not stored yet, so it has no backup")));
  }

  private Answer decide(List<BackupRun> all, Fact<List<BackupRun.Verification>> verifications) {
    List<BackupRun> own =
        all.stream()
            .filter(
                dump ->
                    dump.usable()
                        && isOwn(dump)
                        && dump.completed().filter(now.plus(SKEW)::isAfter).isPresent())
            .sorted(Comparator.comparing(RecentBackup::completed).reversed())
            .toList();
    if (own.isEmpty()) {
      return Answer.failed("the group has no successful backup");
    }
    List<BackupRun> recent =
        own.stream().filter(dump -> !completed(dump).isBefore(now.minus(maxAge))).toList();
    if (recent.isEmpty()) {
      return Answer.failed(
          "the newest backup, "
              + describe(own.get(0))
              + ", is older than "
              + GoDuration.format(maxAge));
    }
    List<BackupRun> perhapsSafe =
        recent.stream().filter(dump -> whereabouts(dump) != Whereabouts.INSIDE).toList();
    if (perhapsSafe.isEmpty()) {
      return Answer.failed(
          "every recent backup is stored inside the cluster, the newest being "
              + describe(recent.get(0)));
    }
    return Answer.given(verifications, proofs -> verified(perhapsSafe, proofs));
  }

  private Answer verified(List<BackupRun> dumps, List<BackupRun.Verification> proofs) {
    Multimap<String, BackupRun.Verification> byDump =
        Multimaps.index(proofs, BackupRun.Verification::dump);
    List<BackupRun> proven =
        dumps.stream()
            .filter(
                dump -> byDump.get(dump.id().name()).stream().anyMatch(proof -> proof.proves(dump)))
            .toList();
    if (proven.isEmpty()) {
      return Answer.failed(
          "no recent off-cluster backup is verified; the newest is " + describe(dumps.get(0)));
    }
    BackupRun safest = proven.stream().min(Comparator.comparing(this::whereabouts)).orElseThrow();
    String backup = "backup " + describe(safest);
    return switch (whereabouts(safest)) {
      case OUTSIDE -> Answer.met(backup + " is off-cluster and was loaded by a verification");
      case EITHER -> asVouched(backup);
      case INSIDE, UNTOLD ->
          Answer.unknown("neither its status nor a profile tells where " + backup + " is stored");
    };
  }

  private Answer asVouched(String backup) {
    String doubt = "the endpoint of " + backup + " may be inside the cluster";
    return switch (vouched.state()) {
      case MET ->
          Answer.met(
              backup
                  + " was loaded by a verification, and is off-cluster [attested, not measured]");
      case FAILED -> Answer.failed(doubt + ", and " + vouched.detail());
      case UNKNOWN ->
          Answer.unknown(doubt + "; if it is not, put backup: {offCluster: true} in the evidence");
    };
  }

  /** A deleted group of the same name leaves its backups behind. */
  private boolean isOwn(BackupRun dump) {
    if (!dump.group().equals(group.id().name())) {
      return false;
    }
    return group.has(Release.Trait.STAMPS_BACKUPS)
        ? dump.groupUid().isPresent() && dump.groupUid().equals(group.metadata().uid())
        : group
            .metadata()
            .created()
            .flatMap(born -> dump.created().filter(made -> !made.isBefore(born)))
            .isPresent();
  }

  /** From the backup's status or, where that is silent, from its profile. */
  private Whereabouts whereabouts(BackupRun dump) {
    Optional<Backup.Storage> profile =
        group.backup().profile(dump.profile()).flatMap(Backup.Profile::storage);
    boolean onClaim =
        dump.storageType().map("PVC"::equals).orElse(profile.orElse(null) instanceof Backup.Pvc);
    if (onClaim) {
      return Whereabouts.INSIDE;
    }
    if (!dump.storageType().orElse("S3").equals("S3")) {
      return Whereabouts.UNTOLD;
    }
    if (dump.endpoint().isPresent()) {
      return Whereabouts.ofEndpoint(dump.endpoint().get());
    }
    if (profile.orElse(null) instanceof Backup.S3 s3
        && dump.bucket().map(s3.bucket()::equals).orElse(true)) {
      return Whereabouts.ofEndpoint(s3.endpoint());
    }
    // The profile has changed since. A bucket without an endpoint is one of AWS.
    return dump.bucket().isPresent() ? Whereabouts.OUTSIDE : Whereabouts.UNTOLD;
  }

  private static Instant completed(BackupRun dump) {
    return dump.completed().orElseThrow();
  }

  private static String describe(BackupRun dump) {
    return dump.id().name() + " of " + completed(dump);
  }
}
