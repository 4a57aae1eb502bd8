package io.brprep.internal.source.client;

import static io.brprep.testing.TestCluster.GUEST;
import static io.brprep.testing.TestCluster.HOST_NAME;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.testing.Identity;
import java.io.IOException;
import java.nio.file.Path;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.sec.ECPrivateKey;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Client certificates, and trust in the server's. */
class CertificateIT {
  @TempDir Path home;
  private Workstation desk;

  @BeforeEach
  void sitDown() {
    desk = new Workstation(home);
  }

  @ParameterizedTest
  @CsvSource({
    "RSA, PKCS#8",
    "RSA, PKCS#1",
    "EC, PKCS#8",
    "EC, SEC1",
    "EC, SEC1 after parameters",
    "Ed25519, PKCS#8"
  })
  void everyKeyEncodingAsAFileAndInline(String algorithm, String encoding) throws IOException {
    Identity client = desk.server.authority().issue("CN=holder", Identity.newKeys(algorithm));
    String key = encode(client, encoding);

    useFiles(client.certificatePem(), key);
    desk.assertBothSignInAs("holder");

    desk.user.removeAll();
    desk.user.put("client-certificate-data", client.certificatePem().getBytes(UTF_8));
    desk.user.put("client-key-data", key.getBytes(UTF_8));
    desk.save();
    desk.assertBothSignInAs("holder");
  }

  @Test
  void aChainAndItsKeyInOneAnnotatedFile() {
    Identity intermediate = desk.server.authority().intermediate("team");
    Identity client = intermediate.issue("CN=holder", Identity.newKeys("EC"));
    String all =
        "subject=holder\n"
            + client.certificatePem()
            + client.keyPem()
            + intermediate.certificatePem();

    useFiles(all.replace("\n", "\r\n"), all);

    desk.assertBothSignInAs("holder");
  }

  @Test
  void aStrangersCertificateIsRefusedRatherThanLeftOut() {
    Identity client = Identity.authority("other").issue("CN=holder", Identity.newKeys("EC"));
    useFiles(client.certificatePem(), client.keyPem());

    desk.assertBothFail("Unauthorized");
  }

  @Test
  void anUnusableKeyIsExplained() {
    String certificate =
        desk.server.authority().issue("CN=holder", Identity.newKeys("EC")).certificatePem();

    useFiles(certificate, certificate);
    desk.assertBothFail("client key holds no PEM private key");

    useFiles(certificate, Identity.pem("ENCRYPTED PRIVATE KEY", new byte[64]));
    desk.assertBothFail("client key is encrypted");

    useFiles(
        certificate,
        Identity.pem("PRIVATE KEY", Identity.newKeys("Ed25519").getPrivate().getEncoded()));
    desk.assertBothFail("client key is not the EC key");

    desk.user.remove("client-key");
    desk.save();
    desk.assertBothFail("no client-key");
  }

  @ParameterizedTest
  @ValueSource(strings = {"RSA", "EC", "Ed25519"})
  void theKeyOfAnotherCertificateIsNoticed(String algorithm) {
    Identity client = desk.server.authority().issue("CN=holder", Identity.newKeys(algorithm));
    Identity other = desk.server.authority().issue("CN=other", Identity.newKeys(algorithm));
    useFiles(client.certificatePem(), other.keyPem());

    desk.assertBothFail("client key does not match its certificate");
  }

  @Test
  void anAuthorityFileWithSeveralRoots() {
    desk.write(
        ".kube/ca.crt",
        Identity.authority("other").certificatePem() + desk.server.authority().certificatePem());
    dropTheAuthority().put("certificate-authority", "ca.crt");
    desk.save();

    desk.assertBothSignInAs(GUEST);
  }

  @Test
  void anotherAuthorityIsNotTrusted() {
    dropTheAuthority()
        .put(
            "certificate-authority-data",
            Identity.authority("other").certificatePem().getBytes(UTF_8));
    desk.save();

    desk.assertBothFail(desk.server.url() + ": its certificate is not trusted");
  }

  @ParameterizedTest
  @ValueSource(strings = {"SSL_CERT_FILE", "SSL_CERT_DIR"})
  void withoutAnAuthorityTheSystemsRootsDecide(String variable) {
    dropTheAuthority();
    desk.save();
    desk.assertBothFail("its certificate is not trusted");

    Path root = desk.write("roots/ca.crt", desk.server.authority().certificatePem());
    desk.environment.put(
        variable, (variable.endsWith("FILE") ? root : root.getParent()).toString());
    desk.assertBothSignInAs(GUEST);
  }

  @Test
  void skippingVerificationSkipsTheNameToo() {
    dropTheAuthority().put("insecure-skip-tls-verify", true).put("tls-server-name", "wrong.test");
    desk.save();

    desk.assertBothSignInAs(GUEST);
  }

  @Test
  void anAuthorityContradictsSkippingVerification() {
    desk.user.put("token", GUEST);
    desk.cluster.put("insecure-skip-tls-verify", true);
    desk.save();

    desk.assertBothFail("both certificate-authority and insecure-skip-tls-verify");
  }

  @ParameterizedTest
  @ValueSource(strings = {HOST_NAME, "127.0.0.1"})
  void theServerNameStandsInForTheHost(String name) {
    desk.user.put("token", GUEST);
    desk.cluster.put("server", "https://localhost:" + desk.server.port());
    desk.save();
    desk.assertBothFail("localhost");

    desk.cluster.put("tls-server-name", name);
    desk.save();
    desk.assertBothSignInAs(GUEST);
  }

  @Test
  void aWrongServerNameFailsEvenIfTheHostIsRight() {
    desk.user.put("token", GUEST);
    desk.cluster.put("tls-server-name", "wrong.test");
    desk.save();

    desk.assertBothFail("wrong.test");
  }

  private ObjectNode dropTheAuthority() {
    desk.user.put("token", GUEST);
    return desk.cluster.without("certificate-authority-data");
  }

  private void useFiles(String certificate, String key) {
    desk.write(".kube/pki/client.crt", certificate);
    desk.write("client.key", key);
    desk.user.put("client-certificate", "pki/client.crt").put("client-key", "../client.key");
    desk.save();
  }

  private static String encode(Identity client, String encoding) throws IOException {
    PrivateKeyInfo info = PrivateKeyInfo.getInstance(client.keys().getPrivate().getEncoded());
    ASN1Encodable curve = info.getPrivateKeyAlgorithm().getParameters();
    return switch (encoding) {
      case "PKCS#8" -> client.keyPem();
      case "PKCS#1" -> Identity.pem("RSA PRIVATE KEY", info.getPrivateKey().getOctets());
      case "SEC1" ->
          Identity.pem(
              "EC PRIVATE KEY",
              new ECPrivateKey(
                      256, ECPrivateKey.getInstance(info.parsePrivateKey()).getKey(), curve)
                  .getEncoded());
      default ->
          Identity.pem("EC PARAMETERS", curve.toASN1Primitive().getEncoded())
              + encode(client, "SEC1");
    };
  }
}
