package io.brprep.internal.kubernetes.values;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.brprep.internal.core.UnusableException;
import java.io.ByteArrayInputStream;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** One block of a PEM file. */
public record Pem(String label, String body) {
  private static final Pattern BLOCK =
      Pattern.compile("-----BEGIN ([A-Z0-9 ]++)-----((?:[^-]++|-(?!----))*+)-----END \\1-----");

  static List<Pem> blocks(byte[] file) {
    return BLOCK
        .matcher(new String(file, ISO_8859_1))
        .results()
        .map(block -> new Pem(block.group(1), block.group(2)))
        .toList();
  }

  /** A file's certificates. As in Go, all else in it is passed over, unreadable ones included. */
  public static List<X509Certificate> certificates(byte[] file) {
    return blocks(file).stream()
        .filter(block -> block.label.equals("CERTIFICATE"))
        .flatMap(block -> block.certificate().stream())
        .toList();
  }

  /** The same, of a file that must have some. */
  public static List<X509Certificate> certificates(byte[] file, String what) {
    List<X509Certificate> certificates = certificates(file);
    if (certificates.isEmpty()) {
      throw new UnusableException(what + " holds no readable PEM certificate");
    }
    return certificates;
  }

  boolean isEncrypted() {
    return label.startsWith("ENCRYPTED") || body.contains("Proc-Type:");
  }

  byte[] der() {
    return Base64.getMimeDecoder().decode(body);
  }

  private Optional<X509Certificate> certificate() {
    try {
      CertificateFactory factory = CertificateFactory.getInstance("X.509");
      return Optional.of(
          (X509Certificate) factory.generateCertificate(new ByteArrayInputStream(der())));
    } catch (CertificateException | IllegalArgumentException unreadable) {
      return Optional.empty();
    }
  }
}
