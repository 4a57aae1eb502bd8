package io.brprep.internal.source.client.tls;

import static io.brprep.internal.source.client.http.Settings.given;
import static io.brprep.internal.source.client.http.Settings.isOn;

import com.google.common.primitives.Bytes;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.kubernetes.values.Pem;
import io.brprep.internal.source.client.http.Endpoint;
import io.brprep.internal.source.client.http.Environment;
import io.brprep.internal.source.client.http.Settings;
import io.fabric8.kubernetes.api.model.Cluster;
import io.fabric8.kubernetes.client.internal.SSLUtils;
import java.io.File;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;

/** Whom a connection trusts, and what it presents. */
public final class Tls {
  /** Where Linux distributions keep their roots. The JDK's own are fixed when brprep is built. */
  private static final List<String> SYSTEM_BUNDLES =
      List.of(
          "/etc/ssl/certs/ca-certificates.crt",
          "/etc/pki/tls/certs/ca-bundle.crt",
          "/etc/ssl/ca-bundle.pem",
          "/etc/ssl/cert.pem");

  private Tls() {}

  public static SSLContext context(
      Endpoint server,
      Cluster cluster,
      Optional<ClientCertificate> certificate,
      Environment environment) {
    String name = given(cluster.getTlsServerName()).orElse(server.host()).replaceFirst("\\.$", "");
    try {
      TrustManager[] trust = trust(cluster, environment);
      if (name.contains("_") && !isOn(cluster.getInsecureSkipTlsVerify())) {
        trust = new TrustManager[] {new UnderscoreTrust((X509TrustManager) trust[0], name)};
      }
      SSLContext context =
          SSLUtils.sslContext(certificate.stream().toArray(KeyManager[]::new), trust);
      return given(cluster.getTlsServerName()).isPresent() || server.hasUnderscore()
          ? NamedServerTls.of(context, name)
          : context;
    } catch (GeneralSecurityException | IOException e) {
      throw new UnusableException("cannot set up TLS: " + e.getMessage(), e);
    }
  }

  /** For plain HTTP, where the JDK's client would otherwise load its default trust store. */
  public static SSLContext unused() {
    return SSLUtils.sslContext(new KeyManager[0], new TrustManager[0]);
  }

  public static Optional<byte[]> authority(Cluster cluster) {
    return Settings.fileOrData(
        "certificate-authority",
        cluster.getCertificateAuthority(),
        cluster.getCertificateAuthorityData());
  }

  private static TrustManager[] trust(Cluster cluster, Environment environment)
      throws GeneralSecurityException, IOException {
    Optional<byte[]> authority = authority(cluster);
    if (isOn(cluster.getInsecureSkipTlsVerify())) {
      if (authority.isPresent()) {
        throw new UnusableException(
            "the kubeconfig sets both certificate-authority and insecure-skip-tls-verify; keep"
                + " one");
      }
      return SSLUtils.trustManagers(null, null, /* isTrustCerts= */ true, null, null);
    }
    Optional<List<X509Certificate>> roots =
        authority
            .map(pem -> Pem.certificates(pem, "the cluster's certificate-authority"))
            .or(() -> systemRoots(environment));
    TrustManagerFactory factory = TrustManagerFactory.getInstance("PKIX");
    factory.init(roots.isPresent() ? store(roots.get()) : null);
    return factory.getTrustManagers();
  }

  private static Optional<List<X509Certificate>> systemRoots(Environment environment) {
    Stream<File> bundle =
        environment.get("SSL_CERT_FILE").map(List::of).orElse(SYSTEM_BUNDLES).stream()
            .map(File::new)
            .filter(File::isFile)
            .limit(1);
    Stream<File> inFolders =
        environment.list("SSL_CERT_DIR").stream()
            .flatMap(folder -> Stream.ofNullable(new File(folder).listFiles(File::isFile)))
            .flatMap(Stream::of);
    byte[][] files =
        Stream.concat(bundle, inFolders)
            .filter(File::canRead)
            .map(file -> Settings.read("the root certificates", file.getPath()))
            .toArray(byte[][]::new);
    return files.length == 0
        ? Optional.empty()
        : Optional.of(Pem.certificates(Bytes.concat(files), "the system's trust store"));
  }

  private static KeyStore store(List<X509Certificate> roots)
      throws GeneralSecurityException, IOException {
    KeyStore store = KeyStore.getInstance("PKCS12");
    store.load(null, null);
    for (X509Certificate root : roots) {
      store.setCertificateEntry("root-" + store.size(), root);
    }
    return store;
  }
}
