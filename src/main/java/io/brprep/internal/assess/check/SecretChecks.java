package io.brprep.internal.assess.check;

import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.core.Located;
import io.brprep.internal.kubernetes.objects.Secret;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Secrets that have their keys, with values that MySQL cannot work with. No value is shown. */
final class SecretChecks {
  private SecretChecks() {}

  static void unusable(Subject subject, Findings findings) {
    Group.Security security = subject.group().security();
    judge(security.tlsSecret(), secret -> tlsFaults(secret, subject.now()), subject, findings);
    judge(
        Optional.ofNullable(security.accounts().get(Group.Account.OPERATOR)),
        SecretChecks::operatorFaults,
        subject,
        findings);
    judge(
        security.dsnSecret(),
        secret -> tooLong(secret, Secret.REPLICATION_PASSWORD),
        subject,
        findings);
  }

  private static List<String> tlsFaults(Secret secret, Instant now) {
    List<String> faults = new ArrayList<>(secret.tlsFiles().faults());
    // A certificate that has expired itself has a finding of its own.
    boolean expired = secret.certificate().filter(own -> now.isAfter(own.notAfter())).isPresent();
    secret
        .tlsFiles()
        .trustedUntil()
        .filter(end -> now.isAfter(end) && !expired)
        .ifPresent(end -> faults.add("an authority above its certificate expired at " + end));
    return faults;
  }

  /** Replicas log in as the operator, unless its Secret gives them an account of their own. */
  private static List<String> operatorFaults(Secret secret) {
    return tooLong(
        secret,
        secret.hasFilled(Secret.REPLICATION_PASSWORD) ? Secret.REPLICATION_PASSWORD : "password");
  }

  private static List<String> tooLong(Secret secret, String key) {
    if (!secret.tooLongForReplication().contains(key)) {
      return List.of();
    }
    return List.of(
        "replicas log in with its key %s, and MySQL takes at most %s bytes for that"
            .formatted(key, Secret.LONGEST_REPLICATION_PASSWORD));
  }

  private static void judge(
      Optional<Located<String>> reference,
      Function<Secret, List<String>> faultsOf,
      Subject subject,
      Findings findings) {
    if (reference.isEmpty()) {
      return;
    }
    Located<String> name = reference.get();
    findings.given(
        subject.secret(name.value()),
        secret -> {
          for (String fault : secret.map(faultsOf).orElse(List.of())) {
            findings.add(name.path(), "Secret " + name.value() + " cannot be used: " + fault);
          }
        });
  }
}
