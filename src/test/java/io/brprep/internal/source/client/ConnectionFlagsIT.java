package io.brprep.internal.source.client;

import static io.brprep.testing.TestCluster.GUEST;
import static io.brprep.testing.TestCluster.HOST_NAME;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.brprep.testing.Identity;
import io.brprep.testing.TestCluster;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The flags that replace parts of a kubeconfig, with kubectl as the oracle. */
class ConnectionFlagsIT {
  private Workstation desk;
  private String url;
  private String authority;

  @BeforeEach
  void signInWithAToken(@TempDir Path home) {
    desk = new Workstation(home);
    desk.user.put("token", GUEST);
    url = desk.server.url();
    authority = desk.write("ca.crt", desk.server.authority().certificatePem()).toString();
  }

  @Test
  void theFlagsAloneAreEnough() {
    desk.assertBothSignInAs(
        GUEST, "--server", url, "--token", GUEST, "--certificate-authority", authority);
    desk.assertBothSignInAs(GUEST, "-s", url, "--token=" + GUEST, "--insecure-skip-tls-verify");
  }

  @Test
  void anotherClusterAndUserKeepTheContextsNamespace() {
    desk.add("cluster", "other").setAll(desk.cluster);
    desk.cluster.put("tls-server-name", "wrong.test");
    desk.add("user", "other").put("token", TestCluster.ADMIN).put("as", "other");
    desk.context.put("namespace", "shop");
    desk.save();

    desk.assertBothSignInAs("other", "--cluster", "other", "--user", "other");
    desk.assertBothUseNamespace("shop", "--cluster", "other");
    desk.assertBothFail("cluster \"gone\" was not found", "--cluster", "gone");
    desk.assertBothFail("user \"gone\" was not found", "--cluster", "other", "--user", "gone");
  }

  @Test
  void aClusterAndAUserNeedNoContext() {
    desk.config.remove("current-context");
    desk.save();

    desk.assertBothSignInAs(GUEST, "--cluster", "test", "--user", "test");
  }

  @Test
  void anotherServerDropsTheKubeconfigsServerName() {
    desk.cluster.put("tls-server-name", "wrong.test");
    desk.save();

    desk.assertBothFail("wrong.test");
    desk.assertBothSignInAs(GUEST, "--server", url);
    desk.assertBothSignInAs(GUEST, "--tls-server-name", HOST_NAME);
  }

  @Test
  void eitherTrustFlagReplacesAllOfTheKubeconfigsTrust() {
    String stranger = Identity.authority("other").certificatePem();
    desk.cluster.put("certificate-authority-data", stranger.getBytes(UTF_8));
    desk.save();
    desk.assertBothSignInAs(GUEST, "--certificate-authority", authority);
    desk.assertBothSignInAs(GUEST, "--insecure-skip-tls-verify");
    desk.assertBothFail("not trusted", "--insecure-skip-tls-verify=false");
    desk.assertBothFail(
        "contradict", "--insecure-skip-tls-verify", "--certificate-authority", authority);

    desk.cluster.put("insecure-skip-tls-verify", true).remove("certificate-authority-data");
    desk.save();
    desk.assertBothFail(
        "not trusted", "--certificate-authority", desk.write("other.crt", stranger).toString());
  }

  @Test
  void aTokenReplacesATokenFileAndSparesThePlugin() {
    desk.user.removeAll().put("tokenFile", desk.write("token", "wrong").toString());
    desk.save();
    assertThat(desk.brprep("--token", GUEST)).contains(Workstation.signedInAs(GUEST));

    desk.user
        .removeAll()
        .putObject("exec")
        .put("apiVersion", "client.authentication.k8s.io/v1beta1")
        .put("command", "false");
    desk.save();
    desk.assertBothSignInAs(GUEST, "--token", GUEST);
  }

  @Test
  void aClientCertificate() {
    Identity client = desk.server.authority().issue("CN=holder", Identity.newKeys("EC"));
    desk.save();

    desk.assertBothSignInAs(
        "holder",
        "--client-certificate=" + desk.write("client.crt", client.certificatePem()),
        "--client-key=" + desk.write("client.key", client.keyPem()));
  }

  @Test
  void aUidIsImpersonatedWithAUser() {
    desk.user.put("token", TestCluster.ADMIN);
    desk.save();

    desk.assertBothSignInAs("ann", "--as", "ann", "--as-uid", "7");
    desk.assertBothFail("needs a user too", "--as-uid", "7");
  }

  @Test
  void eachRequestIsLoggedFromLevelSixWithoutItsCredentials() {
    desk.save();
    String[] flags = {"--token", "hush", "--cache-dir", "cache", "--disable-compression", "-v=5"};
    assertThat(desk.brprep(flags)).doesNotContain("GET");

    flags[flags.length - 1] = "-v=9";
    assertThat(desk.brprep(flags))
        .containsPattern("brprep: GET " + url + "/apis/\\S+ 401 in \\d+ ms\n")
        .doesNotContain("hush");
  }
}
