package io.brprep.internal.bloodraven.change;

import static io.brprep.internal.bloodraven.change.ChangeClass.DESTRUCTIVE;
import static io.brprep.internal.bloodraven.change.ChangeClass.DRAINING;
import static io.brprep.internal.bloodraven.change.EditInGroup.inPlace;

import io.brprep.internal.bloodraven.group.Annotation;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Restore;
import io.brprep.internal.bloodraven.group.Status;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.core.FieldPath;
import java.util.Optional;

/** The rows of the {@link CostTable} about archiving, encrypting and restoring data. */
final class DataCosts {
  private static final String ARCHIVER = "the binlog archiver runs in the MySQL pods";
  private static final String IN_A_PROFILE = "spec.backup.profiles[].";
  private static final String NEW_GROUP = "Restore a backup into a new group instead.";

  private DataCosts() {}

  static Cost pitr(EditInGroup c) {
    if (c.proposal().release().generation() == Generation.V1_6) {
      return c.roll(
          c.inEither(DataCosts::archives)
              ? ARCHIVER
              : "operator 1.6 hashes the pitr block even while it is disabled");
    }
    if (!c.inEither(DataCosts::archives)) {
      return inPlace("not part of the pod's hash while PITR is off");
    }
    return c.edit().path().shape().endsWith(".profileName") && !c.hashes().changesArchive()
        ? inPlace("the binary logs go to the same place as before")
        : c.roll(ARCHIVER);
  }

  static Cost profile(EditInGroup c) {
    Edit edit = c.edit();
    boolean whole = edit.path() instanceof FieldPath.Item;
    boolean isArchive =
        c.inEither(
            group ->
                group.backup().archive().filter(it -> it.name().equals(edit.item())).isPresent());
    boolean hashed =
        whole
            ? c.hashes().changesArchive()
            : c.hashes().changesArchive(edit.path().shape().replace(IN_A_PROFILE, ""));
    if (isArchive && hashed) {
      return c.roll(ARCHIVER + ", with this profile's storage");
    }
    return whole && edit.isRemoval()
        ? inPlace("profile " + edit.item() + " is removed; its dumps and its claim stay")
        : inPlace("only backup Jobs and CronJobs change");
  }

  private static boolean archives(Group group) {
    return group.backup().pitr().isPresent();
  }

  static Cost encryptionSwitch(EditInGroup c) {
    if (!isEncrypted(c.proposal())) {
      return runsEncrypted(c.stored())
          ? c.restart(
                  DESTRUCTIVE, c.affected(), "without the keyring the encrypted data is unreadable")
              .remedy(NEW_GROUP)
          : inPlace("encryption stays off");
    }
    return adopts(c)
        ? c.roll(
                "the sites restart twice, the second time to seal the keyring, and existing tables"
                    + " stay plaintext")
            .done(Cost.Manner.IN_TWO_ROLLOUTS)
            .oneWay()
        : Cost.of(
                DRAINING,
                "a serving group refuses to turn encryption on until you accept that existing"
                    + " tables stay plaintext")
            .with(Cost.Effect.IGNORED)
            .remedy(
                c.proposal()
                    .release()
                    .generation()
                    .either(
                        "Annotate the group with"
                            + " bloodraven.shipstream.io/encryption-adopt=confirm.",
                        "Set encryptionAtRest.existingData to LeavePlaintext."));
  }

  /** Accepting plaintext tables releases an encryption that the operator has refused so far. */
  static Cost existingData(EditInGroup c) {
    boolean consents = isEncrypted(c.stored()) && isEncrypted(c.proposal()) && adopts(c);
    if (consents && c.stored().status().isEmpty()) {
      return Cost.of(
              DRAINING,
              "if the operator has refused encryption so far, every site now restarts twice; only a"
                  + " status tells")
          .with(Cost.Effect.UNKNOWN)
          .remedy("Check the change with --live.");
    }
    return consents && isRefused(c.stored())
        ? encryptionSwitch(c)
        : inPlace("it matters only while encryption is being turned on");
  }

  static Cost coverage(EditInGroup c) {
    return staysEncrypted(c)
        ? c.roll("my.cnf changes")
        : inPlace("it takes effect with encryptionAtRest.enabled");
  }

  static Cost keyringPath(EditInGroup c) {
    return staysEncrypted(c)
        ? c.roll("the keyring's paths are part of the pod's hash")
            .remedy(
                "Make sure that the image has the new path: a mysqld that cannot find its keyring"
                    + " cannot read its data.")
        : inPlace("it takes effect with encryptionAtRest.enabled");
  }

  static Cost restoreInPlace(EditInGroup c) {
    return c.proposal().restores().stream().anyMatch(Restore::inPlace)
        ? Cost.of(
                DESTRUCTIVE,
                "the restore is armed: it drops the live schemas, loads the backup and reclones the"
                    + " other sites")
            .remedy("Take a backup first, or restore into a new group.")
        : inPlace("no restore is armed");
  }

  static Cost initFromBackup() {
    return EditInGroup.unknown(
        "it runs once, at creation; what a later edit does is not established");
  }

  private static boolean staysEncrypted(EditInGroup c) {
    return runsEncrypted(c.stored()) && isEncrypted(c.proposal());
  }

  private static boolean isEncrypted(Group group) {
    return group.security().encryptedAtRest().isPresent();
  }

  private static boolean runsEncrypted(Group stored) {
    return isEncrypted(stored) && !isRefused(stored);
  }

  private static boolean isRefused(Group stored) {
    return stored.status().filter(Status::refusesEncryption).isPresent();
  }

  /** In 1.6 consent is an annotation, which stays on the stored group if the file lacks it. */
  private static boolean adopts(EditInGroup c) {
    return c.proposal().release().generation() == Generation.V1_6
        ? c.inEither(group -> Annotation.ENCRYPTION_ADOPT.on(group).equals(Optional.of("confirm")))
        : c.proposal().security().adoptsPlaintext();
  }
}
