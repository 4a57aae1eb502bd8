package io.brprep.internal.bloodraven.health;

import static io.brprep.internal.bloodraven.health.Runbook.step;

import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.view.ClusterView;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Located;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.Secret;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * When cert-manager next writes a group's TLS Secret. New contents restart every site.
 *
 * @param certificate the name of the Certificate
 * @param estimated whether the time is cert-manager's default, for want of the Certificate's own
 * @param unread why the Certificate could not be read, if it could not
 */
public record CertificateRenewal(
    Located<String> secret,
    String certificate,
    Instant time,
    boolean estimated,
    Optional<Gap> unread) {
  private static final Duration NOTICE = Duration.ofDays(7);

  /** Known to be empty if cert-manager does not keep the Secret, or there is none. */
  public static Fact<Optional<CertificateRenewal>> of(Group stored, ClusterView cluster) {
    if (stored.security().tlsSecret().isEmpty()) {
      return Fact.known(Optional.empty());
    }
    Located<String> name = stored.security().tlsSecret().get();
    String namespace = stored.id().namespace();
    return cluster
        .storedSecret(new ObjectId(namespace, name.value()))
        .map(found -> found.flatMap(secret -> of(name, secret, namespace, cluster)));
  }

  private static Optional<CertificateRenewal> of(
      Located<String> name, Secret secret, String namespace, ClusterView cluster) {
    if (secret.issuedFor().isEmpty()) {
      return Optional.empty();
    }
    String certificate = secret.issuedFor().get();
    Fact<Optional<Instant>> stated = cluster.renewalTime(new ObjectId(namespace, certificate));
    Optional<Instant> exact = stated.fold(time -> time, gap -> Optional.empty());
    Optional<Gap> unread = stated.fold(time -> Optional.empty(), Optional::of);
    return exact
        .or(() -> secret.certificate().map(CertificateRenewal::atTwoThirds))
        .map(time -> new CertificateRenewal(name, certificate, time, exact.isEmpty(), unread));
  }

  private static Instant atTwoThirds(Secret.Certificate certificate) {
    long life = Duration.between(certificate.notBefore(), certificate.notAfter()).toSeconds();
    return certificate.notAfter().minusSeconds(life / 3);
  }

  /** One that is overdue can come at any moment. */
  public boolean isNear(Instant now) {
    return !time.isAfter(now.plus(NOTICE));
  }

  public String describe() {
    return "cert-manager is due to renew Secret %s at %s (%s), which restarts every site and moves the primary"
        .formatted(
            secret.value(),
            time,
            estimated ? "two thirds of the certificate's life" : "its Certificate's renewalTime");
  }

  public List<String> next(Runbook runbook) {
    return List.of(
        step(
            "Confirm the time",
            runbook.kubectl(
                "get", "certificate/" + certificate, "-o", "jsonpath={.status.renewalTime}")),
        "Plan that rollout with --what-if rotate=" + secret.value(),
        "Have cert-manager renew it in a change window before then, with cmctl renew, or tell"
            + " whoever is on call");
  }
}
