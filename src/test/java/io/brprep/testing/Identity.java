package io.brprep.testing;

import com.google.common.collect.Range;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.util.IPAddress;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemWriter;

/** A key pair and its certificate: an authority, a server or a client. */
public record Identity(KeyPair keys, X509Certificate certificate) {
  private static final AtomicLong SERIAL = new AtomicLong();

  /** A self-signed certificate authority. */
  public static Identity authority(String name) {
    KeyPair keys = newKeys("EC");
    X500Name subject = new X500Name("CN=" + name);
    return sign(subject, keys, subject, keys, true);
  }

  /** New keys for {@code RSA}, {@code EC} or {@code Ed25519}. */
  public static KeyPair newKeys(String algorithm) {
    try {
      KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm);
      switch (algorithm) {
        case "RSA" -> generator.initialize(2048);
        case "EC" -> generator.initialize(256);
        default -> {}
      }
      return generator.generateKeyPair();
    } catch (GeneralSecurityException e) {
      throw new IllegalArgumentException(algorithm, e);
    }
  }

  /**
   * Certifies a subject such as {@code CN=ann,O=admins}, for any host names and addresses given.
   */
  public Identity issue(String subject, KeyPair subjectKeys, String... hosts) {
    return sign(name(), keys, new X500Name(subject), subjectKeys, false, hosts);
  }

  /** An authority below this one. */
  public Identity intermediate(String name) {
    return sign(name(), keys, new X500Name("CN=" + name), newKeys("EC"), true);
  }

  /** The same name and keys in a certificate that signs itself, for another period. */
  public Identity selfSigned(Instant from, Instant until, String... hosts) {
    return sign(name(), keys, name(), keys, true, Range.closed(from, until), hosts);
  }

  public String certificatePem() {
    try {
      return pem("CERTIFICATE", certificate.getEncoded());
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The private key in PKCS#8. */
  public String keyPem() {
    return pem("PRIVATE KEY", keys.getPrivate().getEncoded());
  }

  public static String pem(String label, byte[] content) {
    StringWriter text = new StringWriter();
    try (PemWriter writer = new PemWriter(text)) {
      writer.writeObject(new PemObject(label, content));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  /** A client's TLS that trusts this authority alone. */
  public SSLContext trustingTls() {
    try {
      KeyStore store = emptyStore();
      store.setCertificateEntry("authority", certificate);
      TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
      trust.init(store);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, trust.getTrustManagers(), null);
      return context;
    } catch (GeneralSecurityException | IOException e) {
      throw new IllegalStateException(e);
    }
  }

  /** A server's TLS that presents this identity. */
  public SSLContext servingTls() {
    try {
      char[] password = "test".toCharArray();
      KeyStore store = emptyStore();
      store.setKeyEntry("own", keys.getPrivate(), password, new X509Certificate[] {certificate});
      KeyManagerFactory own = KeyManagerFactory.getInstance("SunX509");
      own.init(store, password);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(own.getKeyManagers(), null, null);
      return context;
    } catch (GeneralSecurityException | IOException e) {
      throw new IllegalStateException(e);
    }
  }

  private static KeyStore emptyStore() throws GeneralSecurityException, IOException {
    KeyStore store = KeyStore.getInstance("PKCS12");
    store.load(null, null);
    return store;
  }

  private X500Name name() {
    return X500Name.getInstance(certificate.getSubjectX500Principal().getEncoded());
  }

  private static Identity sign(
      X500Name issuer,
      KeyPair issuerKeys,
      X500Name subject,
      KeyPair keys,
      boolean authority,
      String... hosts) {
    Instant now = Instant.now();
    Range<Instant> valid =
        Range.closed(now.minus(Duration.ofHours(1)), now.plus(Duration.ofDays(1)));
    return sign(issuer, issuerKeys, subject, keys, authority, valid, hosts);
  }

  private static Identity sign(
      X500Name issuer,
      KeyPair issuerKeys,
      X500Name subject,
      KeyPair keys,
      boolean authority,
      Range<Instant> valid,
      String... hosts) {
    X509v3CertificateBuilder builder =
        new JcaX509v3CertificateBuilder(
            issuer,
            BigInteger.valueOf(SERIAL.incrementAndGet()),
            Date.from(valid.lowerEndpoint()),
            Date.from(valid.upperEndpoint()),
            subject,
            keys.getPublic());
    try {
      builder.addExtension(Extension.basicConstraints, true, new BasicConstraints(authority));
      if (hosts.length > 0) {
        GeneralName[] names = Stream.of(hosts).map(Identity::host).toArray(GeneralName[]::new);
        builder.addExtension(Extension.subjectAlternativeName, false, new GeneralNames(names));
      }
      var signer = new JcaContentSignerBuilder("SHA256withECDSA").build(issuerKeys.getPrivate());
      return new Identity(
          keys, new JcaX509CertificateConverter().getCertificate(builder.build(signer)));
    } catch (GeneralSecurityException | IOException | OperatorCreationException e) {
      throw new IllegalStateException(e);
    }
  }

  private static GeneralName host(String host) {
    return new GeneralName(
        IPAddress.isValid(host) ? GeneralName.iPAddress : GeneralName.dNSName, host);
  }
}
