package io.brprep.internal.assess.check;

import io.brprep.internal.bloodraven.group.BackupRun;
import io.brprep.internal.bloodraven.group.Reference;
import io.brprep.internal.core.Fact;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.Secret;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The objects that a group names. */
final class ReferenceChecks {
  private ReferenceChecks() {}

  static void missingSecret(Subject subject, Findings findings) {
    missing(
        subject,
        findings,
        Reference.Kind.SECRET,
        "Secret",
        id -> subject.secret(id.name()).map(Optional::isPresent));
  }

  static void missingClaim(Subject subject, Findings findings) {
    missing(
        subject,
        findings,
        Reference.Kind.CLAIM,
        "PersistentVolumeClaim",
        subject.cluster()::hasClaim);
  }

  static void missingServiceAccount(Subject subject, Findings findings) {
    missing(
        subject,
        findings,
        Reference.Kind.SERVICE_ACCOUNT,
        "ServiceAccount",
        subject.cluster()::hasServiceAccount);
  }

  private static void missing(
      Subject subject,
      Findings findings,
      Reference.Kind kind,
      String noun,
      Function<ObjectId, Fact<Boolean>> exists) {
    Set<String> seen = new HashSet<>();
    for (Reference reference : references(subject, kind)) {
      if (seen.add(reference.name().value())) {
        findings.given(
            exists.apply(subject.inNamespace(reference.name().value())),
            found -> {
              if (!found) {
                fault(findings, noun, reference, "does not exist");
              }
            });
      }
    }
  }

  static void missingKey(Subject subject, Findings findings) {
    Set<List<Object>> seen = new HashSet<>();
    for (Reference reference : references(subject, Reference.Kind.SECRET)) {
      findings.given(
          subject.secret(reference.name().value()),
          secret ->
              secret
                  .map(found -> lacking(reference, found))
                  .filter(
                      keys -> !keys.isEmpty() && seen.add(List.of(reference.name().value(), keys)))
                  .ifPresent(
                      keys ->
                          fault(
                              findings,
                              "Secret",
                              reference,
                              "has no value for " + String.join(", ", keys))));
    }
  }

  private static List<String> lacking(Reference reference, Secret secret) {
    Predicate<String> has = reference.filled() ? secret::hasFilled : secret.keys()::contains;
    Stream<String> paired =
        reference.pairedKeys().stream().anyMatch(has)
            ? reference.pairedKeys().stream()
            : Stream.empty();
    return Stream.concat(reference.keys().stream(), paired)
        .distinct()
        .filter(has.negate())
        .toList();
  }

  static void unusableRestoreSource(Subject subject, Findings findings) {
    for (Reference reference : references(subject, Reference.Kind.BACKUP)) {
      findings.given(
          subject.cluster().backups(subject.group().id().namespace()),
          dumps -> {
            Optional<BackupRun> dump =
                dumps.stream()
                    .filter(each -> each.id().name().equals(reference.name().value()))
                    .findFirst();
            if (dump.filter(found -> found.phase().equals("Succeeded")).isEmpty()) {
              fault(
                  findings,
                  "MysqlBackup",
                  reference,
                  dump.isEmpty() ? "does not exist" : "has not succeeded");
            }
          });
    }
  }

  private static List<Reference> references(Subject subject, Reference.Kind kind) {
    return subject.group().references().stream()
        .filter(reference -> reference.kind() == kind)
        .toList();
  }

  private static void fault(Findings findings, String noun, Reference reference, String fault) {
    findings.add(
        reference.name().path(),
        "%s %s %s; it is needed for %s"
            .formatted(noun, reference.name().value(), fault, reference.purpose()));
  }
}
