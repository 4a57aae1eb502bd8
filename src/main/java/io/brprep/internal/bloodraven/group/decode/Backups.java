package io.brprep.internal.bloodraven.group.decode;

import com.google.common.base.CharMatcher;
import io.brprep.internal.bloodraven.group.Backup;
import io.brprep.internal.bloodraven.group.Restore;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.document.Cursor;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Converts {@code spec.backup} and the two kinds of restore. */
final class Backups {
  private static final CharMatcher SLASH = CharMatcher.is('/');

  private Backups() {}

  static Backup from(Cursor backup, Generation generation) {
    Cursor pitr = backup.field("pitr");
    return new Backup(
        backup.path(),
        backup.field("profiles").items().stream()
            .map(profile -> profile(profile, generation))
            .toList(),
        backup.field("schedules").items().stream().map(Backups::schedule).toList(),
        pitr.field("enabled").isTrue()
            ? Optional.of(
                new Backup.Pitr(
                    pitr.path(),
                    pitr.field("profileName").text(),
                    pitr.field("maxBinlogSize").text()))
            : Optional.empty());
  }

  /** The block with the size and class of a claim that the operator creates. */
  static Cursor provisioned(Cursor pvc, Generation generation) {
    return generation == Generation.V1_6 ? pvc : pvc.field("provisioned");
  }

  private static Backup.Profile profile(Cursor profile, Generation generation) {
    Cursor verification = profile.field("verification");
    Cursor dump = profile.field("dump");
    return new Backup.Profile(
        profile.path(),
        profile.field("name").node().asText(),
        storage(profile.field("storage"), generation),
        profile.has("encryption"),
        filtersSchemas(dump) || dump.field("consistent").isFalse(),
        Optional.of(verification)
            .filter(block -> block.field("enabled").isTrue())
            .map(Backups::cron),
        verification.get("storage.storageClassName").located(),
        replay(verification).filter(unused -> !verification.get("pointInTime.mode").is("none")));
  }

  private static Optional<Backup.Storage> storage(Cursor storage, Generation generation) {
    Cursor s3 = storage.field("s3");
    Cursor pvc = storage.field("pvc");
    return switch (storage.field("type").textOrEmpty()) {
      case "S3" ->
          Optional.of(
              new Backup.S3(
                  SLASH.trimTrailingFrom(s3.field("endpointURL").textOrEmpty()),
                  s3.field("bucket").textOrEmpty(),
                  SLASH.trimFrom(s3.field("prefix").textOrEmpty())));
      case "PVC" ->
          Optional.of(
              new Backup.Pvc(
                  pvc.path(),
                  pvc.field("claimName").text(),
                  SLASH.trimFrom(pvc.field("subPath").textOrEmpty()),
                  provisioned(pvc, generation).field("storageClassName").located()));
      default -> Optional.empty();
    };
  }

  private static Backup.Schedule schedule(Cursor schedule) {
    return new Backup.Schedule(
        schedule.path(),
        schedule.field("name").node().asText(),
        schedule.field("profileName").located(),
        cron(schedule));
  }

  private static Backup.Cron cron(Cursor block) {
    return new Backup.Cron(
        block.path(),
        block.field("schedule").text(),
        block.field("timeZone").text(),
        block.field("suspend").isTrue());
  }

  /** The restore blocks that the operator has still to carry out, or is carrying out. */
  static List<Cursor> pendingRestores(Cursor spec, Cursor status) {
    Optional<Cursor> initial =
        spec.field("initFromBackup")
            .present()
            .filter(unused -> !status.get("restore.phase").is("Succeeded"));
    Optional<Cursor> inPlace =
        spec.field("restoreInPlace")
            .present()
            .filter(
                restore ->
                    !isSpent(
                        restore.field("confirm"), status.get("restoreInPlace.confirmTokenUsed")));
    return Stream.concat(initial.stream(), inPlace.stream()).toList();
  }

  private static boolean isSpent(Cursor confirm, Cursor used) {
    Optional<Instant> confirmed = confirm.time();
    if (confirmed.isPresent() && used.time().isPresent()) {
      return !confirmed.get().isAfter(used.time().get());
    }
    return used.text().isPresent() && used.text().equals(confirm.text());
  }

  static Restore restore(Cursor restore) {
    return new Restore(
        restore.path(),
        restore.path().equals(FieldPath.of("spec", "restoreInPlace")),
        filtersSchemas(restore.field("loadOptions")),
        replay(restore));
  }

  private static Optional<Restore.Replay> replay(Cursor owner) {
    return owner
        .field("pointInTime")
        .present()
        .map(block -> new Restore.Replay(block.path(), block.field("archiveProfileName").text()));
  }

  private static boolean filtersSchemas(Cursor options) {
    return !options.field("includeSchemas").items().isEmpty()
        || !options.field("excludeSchemas").items().isEmpty();
  }
}
