package io.brprep.internal.source.client;

import static io.brprep.testing.TestCluster.GUEST;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.brprep.internal.source.client.http.Environment;
import io.brprep.internal.source.client.http.Reply;
import io.brprep.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** In-cluster credentials. Their folder is fixed for kubectl, so it cannot be the oracle here. */
class InClusterLoginIT {
  @TempDir Path home;
  private Workstation desk;

  @BeforeEach
  void mountAServiceAccount() {
    desk = new Workstation(home);
    desk.write("account/token", GUEST);
    desk.write("account/namespace", "jobs\n");
    desk.write("account/ca.crt", desk.server.authority().certificatePem());
    desk.environment.put("KUBERNETES_SERVICE_HOST", "127.0.0.1");
    desk.environment.put("KUBERNETES_SERVICE_PORT", String.valueOf(desk.server.port()));
  }

  @Test
  void withoutAKubeconfigThePodSignsIn() {
    ApiServer server = connect("", "");

    assertThat(server.context()).isEqualTo("in-cluster");
    assertThat(ask(server)).contains(Workstation.signedInAs(GUEST), "namespace \"jobs\"");
  }

  @Test
  void aKubeconfigOverridesThePodExceptForANamespaceThatItLacks() {
    desk.user.put("token", TestCluster.ADMIN).put("as", "chosen");
    desk.save();
    assertThat(ask(connect("", "")))
        .contains(Workstation.signedInAs("chosen"), "namespace \"jobs\"");

    desk.environment.put("POD_NAMESPACE", "downward");
    assertThat(connect("", "").namespace()).isEqualTo("downward");

    desk.context.put("namespace", "default");
    desk.save();
    assertThat(connect("", "").namespace()).isEqualTo("default");
  }

  @Test
  void anExplicitChoiceNeverFallsBackToThePod() {
    String empty = desk.write("empty", "").toString();

    assertThatThrownBy(() -> connect(empty, "")).hasMessageContaining("no current-context");
    assertThatThrownBy(() -> connect("", "prod")).hasMessageContaining("\"prod\" was not found");
  }

  @Test
  void aPodWithoutATokenHasNoLogin() throws IOException {
    Files.delete(home.resolve("account/token"));

    assertThatThrownBy(() -> connect("", "")).hasMessageContaining("no kubeconfig found");
  }

  private ApiServer connect(String kubeconfig, String context) {
    return new ApiServer(
        Workstation.flags(kubeconfig, context, Duration.ZERO),
        new Environment(desk.environment),
        home.resolve("account"),
        line -> {});
  }

  /** The server's refusal, which names the user and the namespace. */
  private static String ask(ApiServer server) {
    Reply reply = server.get("/api/v1/namespaces/" + server.namespace() + "/podtemplates/probe");
    return ((Reply.Refused) reply).message();
  }
}
