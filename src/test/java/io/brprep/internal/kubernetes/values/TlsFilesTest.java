package io.brprep.internal.kubernetes.values;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.brprep.testing.Identity;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TlsFilesTest {
  private static final Identity ROOT = Identity.authority("root");
  private static final Identity OTHER = Identity.authority("other");
  private static final Identity BETWEEN = ROOT.intermediate("between");
  private static final Identity SERVER = BETWEEN.issue("CN=db", Identity.newKeys("EC"), "db.test");
  private static final String CHAIN = SERVER.certificatePem() + BETWEEN.certificatePem();
  private static final String UNVOUCHED = "no certificate in ca.crt vouches for the one in tls.crt";

  @ParameterizedTest
  @ValueSource(strings = {"RSA", "EC", "Ed25519"})
  void aKeyFitsOnlyItsOwnCertificate(String algorithm) {
    Identity own = ROOT.issue("CN=db", Identity.newKeys(algorithm));
    Identity foreign = ROOT.issue("CN=db", Identity.newKeys(algorithm));

    assertThat(compare(ROOT.certificatePem(), own.certificatePem(), own.keyPem()).faults())
        .isEmpty();
    assertThat(compare(ROOT.certificatePem(), own.certificatePem(), foreign.keyPem()).faults())
        .containsExactly("tls.key does not match its certificate");
  }

  @Test
  void theChainMustLeadToAnAuthorityOfTheBundle() {
    assertThat(faults(OTHER.certificatePem() + ROOT.certificatePem(), CHAIN)).isEmpty();
    assertThat(faults(ROOT.certificatePem(), CHAIN + ROOT.certificatePem())).isEmpty();
    assertThat(faults(BETWEEN.certificatePem(), SERVER.certificatePem())).isEmpty();
    assertThat(faults(SERVER.certificatePem(), SERVER.certificatePem())).isEmpty();

    assertThat(faults(OTHER.certificatePem(), CHAIN)).containsExactly(UNVOUCHED);
    assertThat(faults(ROOT.certificatePem(), SERVER.certificatePem())).containsExactly(UNVOUCHED);
    assertThat(faults(Identity.authority("root").certificatePem(), CHAIN))
        .containsExactly(UNVOUCHED);
  }

  @Test
  void aCertificateThatIsNoAuthoritySignsNothing() {
    Identity below = SERVER.issue("CN=below", Identity.newKeys("EC"));

    assertThat(compare(SERVER.certificatePem(), below.certificatePem(), below.keyPem()).faults())
        .containsExactly(UNVOUCHED);
  }

  @Test
  void aRenewedAuthorityOutlastsItsEarlierSelf() {
    Instant begins = ROOT.certificate().getNotBefore().toInstant();
    String lapsed = ROOT.selfSigned(begins, begins.plusSeconds(60)).certificatePem();

    assertThat(compare(lapsed, CHAIN, SERVER.keyPem()).trustedUntil())
        .contains(begins.plusSeconds(60));
    assertThat(compare(lapsed + ROOT.certificatePem(), CHAIN, SERVER.keyPem()).trustedUntil())
        .contains(ROOT.certificate().getNotAfter().toInstant());
  }

  @Test
  void anUnreadableFileIsNamedAndNotQuoted() {
    assertThat(compare("hunter2", CHAIN, "hunter2").faults())
        .containsExactly(
            "tls.key holds no PEM private key", "ca.crt holds no readable PEM certificate");
  }

  private static List<String> faults(String authorities, String chain) {
    return compare(authorities, chain, SERVER.keyPem()).faults();
  }

  private static TlsFiles compare(String authorities, String chain, String key) {
    return TlsFiles.compare(
        authorities.getBytes(UTF_8), chain.getBytes(UTF_8), key.getBytes(UTF_8));
  }
}
