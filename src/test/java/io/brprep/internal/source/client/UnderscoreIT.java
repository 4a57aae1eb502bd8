package io.brprep.internal.source.client;

import static io.brprep.testing.TestCluster.GUEST;
import static io.brprep.testing.TestCluster.UNDERSCORE_NAME;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.brprep.testing.Identity;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Server names with an underscore, as Docker Compose gives its containers. */
class UnderscoreIT {
  private Workstation desk;

  @BeforeEach
  void signInWithAToken(@TempDir Path home) {
    desk = new Workstation(home);
    desk.user.put("token", GUEST);
    desk.save();
  }

  @Test
  void theNameAndTheChainAreBothVerified() {
    desk.assertBothSignInAs(GUEST, "--tls-server-name", UNDERSCORE_NAME);
    desk.assertBothFail("matching other_server.test", "--tls-server-name", "other_server.test");

    desk.cluster.put(
        "certificate-authority-data", Identity.authority("other").certificatePem().getBytes(UTF_8));
    desk.save();
    desk.assertBothFail("not trusted", "--tls-server-name", UNDERSCORE_NAME);
  }

  /** In a JVM of its own, whose resolver is a file. */
  @Test
  void theServersUrlMayHaveOne() {
    Path hosts = desk.write("hosts", "127.0.0.1 " + UNDERSCORE_NAME + " other_server.test\n");
    desk.environment.put("JAVA_TOOL_OPTIONS", "-Djdk.net.hosts.file=" + hosts);

    assertThat(reach(UNDERSCORE_NAME)).contains(Workstation.signedInAs(GUEST));
    assertThat(reach("other_server.test")).contains("its certificate was not accepted");
    assertThat(reach("no_server.test")).contains("no such host");
  }

  private String reach(String host) {
    desk.cluster.put("server", "https://" + host + ":" + desk.server.port());
    desk.save();
    return desk.run(Workstation.brprepCommand(), "");
  }
}
