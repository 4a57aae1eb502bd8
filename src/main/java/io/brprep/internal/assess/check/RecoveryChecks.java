package io.brprep.internal.assess.check;

import io.brprep.internal.bloodraven.group.Backup;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Restore;
import io.brprep.internal.bloodraven.release.Release;
import io.brprep.internal.core.Located;
import java.util.Optional;

/** Point-in-time recovery and restores. */
final class RecoveryChecks {
  private RecoveryChecks() {}

  static void pitrOff(Group group, Findings findings) {
    if (!group.backup().profiles().isEmpty() && group.backup().pitr().isEmpty()) {
      findings.add(
          group.backup().path().field("pitr"),
          "point-in-time recovery is off; recovery stops at the last dump");
    }
  }

  static void encryptedBinlog(Group group, Findings findings) {
    if (!group.has(Release.Trait.ARCHIVES_ENCRYPTED_BINLOGS)
        && group.security().encryptedAtRest().isPresent()
        && group.security().encryptsBinlogs()) {
      group
          .backup()
          .pitr()
          .ifPresent(
              pitr ->
                  findings.about(
                      pitr.path(),
                      "operator "
                          + group.release().label()
                          + " cannot archive binary logs that are encrypted at rest"));
    }
  }

  static void ownedClaim(Group group, Findings findings) {
    long zones =
        group.sites().stream()
            .flatMap(site -> site.zone().stream())
            .map(Located::value)
            .distinct()
            .count();
    Optional<Backup.Storage> storage = group.backup().archive().flatMap(Backup.Profile::storage);
    if (zones > 1 && storage.orElse(null) instanceof Backup.Pvc pvc && pvc.claim().isEmpty()) {
      findings.about(
          pvc.path(),
          "pods in "
              + zones
              + " zones would mount this one ReadWriteOnce claim to archive binary logs");
    }
  }

  static void refusedReplay(Group group, Findings findings) {
    Backup backup = group.backup();
    boolean guarded = group.has(Release.Trait.GUARDS_REPLAY);
    if (guarded) {
      backup.profiles().forEach(profile -> verifiedReplay(profile, backup, findings));
      backup
          .pitr()
          .filter(
              unused ->
                  !backup.profiles().isEmpty()
                      && backup.profiles().stream().allMatch(Backup.Profile::partial))
          .ifPresent(
              pitr ->
                  findings.about(
                      pitr.path(),
                      "every profile makes partial dumps, and binary logs are replayed only onto a"
                          + " full one"));
    }
    for (Restore restore : group.restores()) {
      restore
          .replay()
          .ifPresent(
              replay -> {
                if (restore.inPlace() && !guarded) {
                  findings.about(
                      replay.path(), "the operator does not replay binary logs in place");
                } else if (!restore.inPlace() && guarded && restore.filtersSchemas()) {
                  findings.about(
                      replay.path(),
                      "binary logs are not replayed onto a load that filters schemas");
                } else if (!restore.inPlace() && readsOwnArchive(replay, backup)) {
                  findings.about(
                      replay.path(), "it would replay the archive that this group writes to");
                }
              });
    }
  }

  private static void verifiedReplay(Backup.Profile profile, Backup backup, Findings findings) {
    profile
        .verifiedReplay()
        .ifPresent(
            replay -> {
              if (profile.partial()) {
                findings.about(
                    replay.path(),
                    "profile "
                        + profile.name()
                        + " makes partial dumps, and binary logs are replayed only onto a full"
                        + " one");
              } else if (backup.pitr().isEmpty() && replay.archiveProfile().isEmpty()) {
                findings.about(
                    replay.path(),
                    "there is no archive to replay: PITR is off and no archiveProfileName is"
                        + " given");
              }
            });
  }

  private static boolean readsOwnArchive(Restore.Replay replay, Backup backup) {
    return backup
        .pitr()
        .filter(
            pitr ->
                replay.archiveProfile().isEmpty() || replay.archiveProfile().equals(pitr.profile()))
        .isPresent();
  }

  static void armedRestore(Group group, Findings findings) {
    group.restores().stream()
        .filter(Restore::inPlace)
        .forEach(
            restore ->
                findings.add(
                    restore.path(),
                    group.status().isPresent()
                        ? "restoreInPlace is armed; it drops the live data and loads the backup"
                        : "restoreInPlace is set; unless its confirm time was used before, applying"
                            + " drops the live data and loads the backup"));
  }
}
