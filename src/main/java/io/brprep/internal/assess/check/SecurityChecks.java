package io.brprep.internal.assess.check;

import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Status;
import io.brprep.internal.bloodraven.release.Release;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Located;
import io.brprep.internal.core.Words;
import java.util.Optional;

/** Accounts and encryption. */
final class SecurityChecks {
  private SecurityChecks() {}

  static void encryptionWithoutBackup(Group group, Findings findings) {
    group
        .security()
        .encryptedAtRest()
        .filter(unused -> group.backup().profiles().isEmpty())
        .ifPresent(
            enabled ->
                findings.add(
                    enabled,
                    "encryptionAtRest is enabled but no backup profile is configured; an encrypted"
                        + " group with no verified restore path is one keyring away from"
                        + " unrecoverable"));
  }

  /** An encryption that the operator has refused so far has encrypted nothing. */
  static void encryptionDropped(Subject subject, Findings findings) {
    Group proposal = subject.group();
    if (subject.running().isEmpty() || proposal.security().encryptedAtRest().isPresent()) {
      return;
    }
    Group running = subject.running().get();
    Optional<FieldPath> enabled = running.security().encryptedAtRest();
    if (enabled.isPresent() && running.status().filter(Status::refusesEncryption).isEmpty()) {
      findings.about(
          enabled.get(),
          "encryption is turned off, and without the keyring the data is unreadable");
    }
  }

  static void sharedOperatorAccount(Group group, Findings findings) {
    Located<String> operator = group.security().accounts().get(Group.Account.OPERATOR);
    Located<String> app = group.security().accounts().get(Group.Account.APP);
    if (group.has(Release.Trait.RESETS_GRANTS)
        && operator != null
        && app != null
        && app.value().equals(operator.value())) {
      findings.about(
          app.path(),
          app.value()
              + " is the operator's Secret too; the operator will revoke its own admin rights");
    }
  }

  static void tlsOff(Group group, Findings findings) {
    if (group.security().tlsSecret().isEmpty()) {
      findings.add(FieldPath.of("spec", "tls"), "spec.tls is not set; MySQL traffic is plain text");
    }
  }

  static void accountsNotSeparated(Group group, Findings findings) {
    long distinct =
        group.security().accounts().values().stream().map(Located::value).distinct().count();
    Optional<Located<String>> dsn = group.security().dsnSecret();
    if (dsn.isPresent()) {
      findings.about(dsn.get().path(), "one account serves every role");
    } else if (distinct > 0 && distinct < Group.Account.values().length) {
      findings.about(
          FieldPath.of("spec", "credentials"),
          "the five roles have " + Words.count(distinct, "Secret") + " between them");
    }
  }
}
