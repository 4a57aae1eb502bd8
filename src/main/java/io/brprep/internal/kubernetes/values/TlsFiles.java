package io.brprep.internal.kubernetes.values;

import static java.util.Objects.requireNonNull;

import io.brprep.internal.core.UnusableException;
import java.security.GeneralSecurityException;
import java.security.cert.CertPathBuilder;
import java.security.cert.CertPathBuilderException;
import java.security.cert.CertStore;
import java.security.cert.Certificate;
import java.security.cert.CollectionCertStoreParameters;
import java.security.cert.PKIXBuilderParameters;
import java.security.cert.TrustAnchor;
import java.security.cert.X509CertSelector;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Date;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Whether the three files of a TLS Secret fit each other. The answer holds nothing of the key, and
 * does not depend on the time at which it is worked out.
 *
 * @param faults each a sentence about one file
 * @param trustedUntil when the first of the authorities above the certificate expires
 */
public record TlsFiles(List<String> faults, Optional<Instant> trustedUntil) {
  /** For a Secret that lacks one of the files or a readable certificate, or is yet to be issued. */
  public static final TlsFiles NOT_COMPARED = new TlsFiles(List.of(), Optional.empty());

  /** Compares the contents of ca.crt, tls.crt and tls.key. */
  public static TlsFiles compare(byte[] authorityFile, byte[] certificateFile, byte[] keyFile) {
    List<X509Certificate> chain = Pem.certificates(certificateFile);
    if (chain.isEmpty()) {
      return NOT_COMPARED;
    }
    List<String> faults = new ArrayList<>();
    try {
      PrivateKeys.read(keyFile, chain.get(0).getPublicKey(), "tls.key");
    } catch (UnusableException unfit) {
      faults.add(requireNonNull(unfit.getMessage()));
    }
    List<X509Certificate> authorities = Pem.certificates(authorityFile);
    // A bundle may hold an authority twice, as it was before and after a renewal.
    Optional<Instant> trustedUntil =
        authorities.stream()
            .flatMap(authority -> trustedUntil(chain, authority).stream())
            .max(Comparator.naturalOrder());
    if (authorities.isEmpty()) {
      faults.add("ca.crt holds no readable PEM certificate");
    } else if (trustedUntil.isEmpty()) {
      faults.add("no certificate in ca.crt vouches for the one in tls.crt");
    }
    return new TlsFiles(List.copyOf(faults), trustedUntil);
  }

  /** Empty if no valid path leads from the chain's first certificate to this authority. */
  private static Optional<Instant> trustedUntil(
      List<X509Certificate> chain, X509Certificate authority) {
    X509Certificate leaf = chain.get(0);
    if (leaf.equals(authority)) {
      return Optional.of(leaf.getNotAfter().toInstant());
    }
    if (!maySign(authority)) {
      return Optional.empty();
    }
    // The path is validated when the certificate begins, or when the youngest of the chain does.
    Instant youngest =
        chain.stream()
            .map(each -> each.getNotBefore().toInstant())
            .max(Comparator.naturalOrder())
            .orElseThrow();
    return Stream.of(youngest, leaf.getNotBefore().toInstant())
        .distinct()
        .flatMap(time -> intermediates(chain, authority, time).stream())
        .findFirst()
        .flatMap(
            between ->
                Stream.concat(between.stream(), Stream.of(authority))
                    .map(each -> each.getNotAfter().toInstant())
                    .min(Comparator.naturalOrder()));
  }

  /** The JDK trusts an anchor as it is. Clients refuse one that says that it is no authority. */
  private static boolean maySign(X509Certificate authority) {
    return authority.getVersion() < 3 || authority.getBasicConstraints() >= 0;
  }

  private static Optional<List<X509Certificate>> intermediates(
      List<X509Certificate> chain, X509Certificate authority, Instant time) {
    try {
      var target = new X509CertSelector();
      target.setCertificate(chain.get(0));
      var parameters = new PKIXBuilderParameters(Set.of(new TrustAnchor(authority, null)), target);
      parameters.addCertStore(
          CertStore.getInstance("Collection", new CollectionCertStoreParameters(chain)));
      parameters.setRevocationEnabled(false);
      parameters.setDate(Date.from(time));
      List<? extends Certificate> path =
          CertPathBuilder.getInstance("PKIX").build(parameters).getCertPath().getCertificates();
      return Optional.of(path.stream().skip(1).map(X509Certificate.class::cast).toList());
    } catch (CertPathBuilderException noPath) {
      return Optional.empty();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("the JDK cannot validate certificate paths", e);
    }
  }
}
