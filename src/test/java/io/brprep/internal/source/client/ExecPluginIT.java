package io.brprep.internal.source.client;

import static io.brprep.testing.TestCluster.GUEST;
import static io.brprep.testing.TestCluster.HOST_NAME;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.testing.Identity;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExecPluginIT {
  private static final String V1 = "client.authentication.k8s.io/v1";
  private static final String PRINT_TOKEN =
      """
      printf '{"apiVersion": "%s", "kind": "ExecCredential", "status": {"token": "%s"}}' \\
        "${VERSION:-client.authentication.k8s.io/v1}" "${TOKEN:-guest}"
      """;

  @TempDir Path home;
  private Workstation desk;
  private ObjectNode exec;

  @BeforeEach
  void useAPluginBesideTheKubeconfig() {
    desk = new Workstation(home);
    exec = desk.user.putObject("exec").put("apiVersion", V1).put("command", "./bin/login");
    exec.put("interactiveMode", "IfAvailable").putNull("args").putNull("env");
  }

  @Test
  void aTokenFromARelativeCommandWithNullArguments() {
    install(PRINT_TOKEN);

    desk.assertBothSignInAs(GUEST);
  }

  @Test
  void theBetaProtocolAndABareCommandOnThePath() {
    exec.put("apiVersion", V1 + "beta1").put("command", "login").remove("interactiveMode");
    desk.environment.put("PATH", home + "/.kube/bin:/usr/bin:/bin");
    desk.environment.put("VERSION", V1 + "beta1");
    install(PRINT_TOKEN);

    desk.assertBothSignInAs(GUEST);
  }

  @Test
  void aPluginThatTheKubercForbidsIsNotRun() {
    install("touch '" + home.resolve("ran") + "'");
    desk.write(".kube/kuberc", "kind: Preference\ncredentialPluginPolicy: DenyAll\n");

    assertThat(desk.brprep()).contains("is not allowed by credentialPluginPolicy DenyAll");
    assertThat(home.resolve("ran")).doesNotExist();
  }

  @Test
  void aCertificate() {
    Identity client = desk.server.authority().issue("CN=holder", Identity.newKeys("EC"));
    ObjectNode reply =
        Workstation.JSON.createObjectNode().put("apiVersion", V1).put("kind", "ExecCredential");
    reply
        .putObject("status")
        .put("clientCertificateData", client.certificatePem())
        .put("clientKeyData", client.keyPem());
    install("cat '" + desk.write("reply", reply.toString()) + "'");

    desk.assertBothSignInAs("holder");
  }

  @Test
  void argumentsMeetNoShellAndItsOwnVariablesWin() {
    exec.putArray("args").add("a b").add("$HOME;*").add("");
    exec.putArray("env").addObject().put("name", "TOKEN").put("value", GUEST);
    desk.environment.put("TOKEN", "wrong");
    install("[ \"$#|$1|$2\" = '3|a b|$HOME;*' ] || exit 1\n" + PRINT_TOKEN);

    desk.assertBothSignInAs(GUEST);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void itIsToldWhatKubectlTellsIt(boolean provideClusterInfo) throws IOException {
    exec.put("provideClusterInfo", provideClusterInfo).put("interactiveMode", "Never");
    desk.cluster.put("tls-server-name", HOST_NAME).put("disable-compression", true);
    desk.cluster
        .putArray("extensions")
        .addObject()
        .put("name", "client.authentication.k8s.io/exec")
        .putObject("extension")
        .put("audience", "staging");
    install("printf %s \"$KUBERNETES_EXEC_INFO\" > \"$HOME/info\"\n" + PRINT_TOKEN);
    File info = home.resolve("info").toFile();

    desk.kubectl();
    JsonNode fromKubectl = Workstation.JSON.readTree(info);
    Files.delete(info.toPath());
    desk.brprep();

    assertThat(Workstation.JSON.readTree(info)).isEqualTo(fromKubectl);
  }

  @Test
  void itIsNotRunForAUserWhoHasAToken() {
    desk.user.put("token", GUEST);
    install("exit 1");

    desk.assertBothSignInAs(GUEST);
  }

  @Test
  void itPromptsOnTheTerminalEvenIfTheOutputIsPiped() {
    exec.put("interactiveMode", "Always");
    install("echo 'Your token?' >&2; read -r TOKEN; TOKEN=${TOKEN:-none}\n" + PRINT_TOKEN);

    for (List<String> program :
        List.of(Workstation.kubectlCommand(), Workstation.brprepCommand())) {
      String script =
          desk.write("session", "'" + String.join("' '", program) + "' | cat").toString();
      List<String> onTerminal =
          System.getProperty("os.name").startsWith("Mac")
              ? List.of("script", "-q", "/dev/null", "sh", script)
              : List.of("script", "-qc", "sh '" + script + "'", "/dev/null");
      assertThat(desk.run(onTerminal, GUEST + "\n"))
          .contains("Your token?", Workstation.signedInAs(GUEST));
    }
  }

  @Test
  void itsErrorsAreShownAndPipedInputIsNotItsToRead() {
    install("echo 'signing in' >&2; TOKEN=$(cat)\n" + PRINT_TOKEN);

    for (List<String> program :
        List.of(Workstation.kubectlCommand(), Workstation.brprepCommand())) {
      assertThat(desk.run(program, "kind: Manifest"))
          .contains("signing in", Workstation.signedInAs(GUEST));
    }
  }

  @Test
  void oneThatMustPromptNeedsATerminal() {
    exec.put("interactiveMode", "Always");
    install(PRINT_TOKEN);

    desk.assertBothFail("standard input is not a terminal");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          echo hush; exit 3           | failed with exit code 3
          echo hush                   | printed no ExecCredential
          true                        | printed no ExecCredential
          echo '{"token": "hush'      | the output of exec plugin
          VERSION=v0 TOKEN=hush; PRINT | printed no ExecCredential of apiVersion
          TOKEN=' '; PRINT            | returned neither a token nor a certificate
          """)
  void aFailureIsNamedAndNoRequestGoesOut(String script, String message) {
    install(script.replace("PRINT", PRINT_TOKEN));

    assertThat(desk.brprep()).contains("bin/login", message).doesNotContain("hush").hasLineCount(1);
  }

  @Test
  void aMissingPluginShowsItsInstallHint() {
    exec.put("command", "absent-login").put("installHint", "Ask the\nplatform team.\n");
    desk.save();

    desk.assertBothFail("absent-login was not found or is not executable. Ask the platform team.");
  }

  @Test
  void theAlphaProtocolIsRefusedByName() {
    exec.put("apiVersion", V1 + "alpha1");
    install(PRINT_TOKEN);

    desk.assertBothFail("v1alpha1\", which is not supported");
  }

  @Test
  void aHungPluginIsStopped() {
    install("exec sleep 600");

    assertThat(desk.brprep("--request-timeout", "0.1s")).contains("gave no answer within 0.3s");
  }

  private void install(String script) {
    assertThat(desk.write(".kube/bin/login", "#!/bin/sh\n" + script).toFile().setExecutable(true))
        .isTrue();
    desk.save();
  }
}
