package io.brprep.internal.assess.check;

import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.core.Located;
import io.brprep.internal.kubernetes.objects.Secret;
import java.time.Duration;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** The certificate in the TLS Secret. A missing Secret or key is another check's to report. */
final class CertificateChecks {
  private static final Duration NOTICE = Duration.ofDays(14);

  private CertificateChecks() {}

  static void names(Subject subject, Findings findings) {
    Group group = subject.group();
    withSecret(
        subject,
        findings,
        (name, secret) -> {
          List<String> uncovered =
              Stream.concat(group.sites().stream().map(Site::name), Stream.of("primary"))
                  .map(
                      service ->
                          group.objectName(service)
                              + "."
                              + group.id().namespace()
                              + ".svc.cluster.local")
                  .filter(
                      host ->
                          secret
                              .certificate()
                              .filter(certificate -> certificate.covers(host))
                              .isEmpty())
                  .toList();
          if (secret.certificate().isEmpty()) {
            findings.add(
                name.path(),
                "tls.crt in Secret " + name.value() + " holds no readable certificate");
          } else if (!uncovered.isEmpty()) {
            findings.add(
                name.path(), describe(name) + " does not name " + String.join(", ", uncovered));
          }
        });
  }

  static void expired(Subject subject, Findings findings) {
    withCertificate(
        subject,
        findings,
        (name, certificate) -> {
          if (subject.now().isAfter(certificate.notAfter())) {
            findings.add(name.path(), describe(name) + " expired at " + certificate.notAfter());
          } else if (subject.now().isBefore(certificate.notBefore())) {
            findings.add(
                name.path(), describe(name) + " is not valid before " + certificate.notBefore());
          }
        });
  }

  static void expiring(Subject subject, Findings findings) {
    withCertificate(
        subject,
        findings,
        (name, certificate) -> {
          Duration left = Duration.between(subject.now(), certificate.notAfter());
          if (!left.isNegative() && left.compareTo(NOTICE) < 0) {
            findings.add(name.path(), describe(name) + " expires at " + certificate.notAfter());
          }
        });
  }

  private static void withCertificate(
      Subject subject, Findings findings, BiConsumer<Located<String>, Secret.Certificate> check) {
    withSecret(
        subject,
        findings,
        (name, secret) -> secret.certificate().ifPresent(found -> check.accept(name, found)));
  }

  private static void withSecret(
      Subject subject, Findings findings, BiConsumer<Located<String>, Secret> check) {
    subject
        .group()
        .security()
        .tlsSecret()
        .ifPresent(
            name ->
                findings.given(
                    subject.secret(name.value()),
                    secret ->
                        secret
                            .filter(found -> found.keys().contains("tls.crt"))
                            .ifPresent(found -> check.accept(name, found))));
  }

  private static String describe(Located<String> secret) {
    return "the certificate in Secret " + secret.value();
  }
}
