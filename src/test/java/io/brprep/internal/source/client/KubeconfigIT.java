package io.brprep.internal.source.client;

import static io.brprep.testing.TestCluster.GUEST;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which kubeconfig, context and namespace are used, with kubectl as the oracle. */
class KubeconfigIT {
  @TempDir Path home;
  private Workstation desk;

  @BeforeEach
  void signInWithAToken() {
    desk = new Workstation(home);
    desk.user.put("token", GUEST);
  }

  @Test
  void theFlagBeatsTheVariableWhichBeatsTheHomeFolder() {
    desk.save();
    desk.assertBothUseNamespace("default");

    desk.environment.put("KUBECONFIG", saveWithNamespace("from-variable"));
    desk.assertBothUseNamespace("from-variable");
    desk.assertBothUseNamespace("from-flag", "--kubeconfig", saveWithNamespace("from-flag"));
  }

  @Test
  void theContextFlagBeatsTheCurrentContext() {
    desk.add("context", "other")
        .put("cluster", "test")
        .put("user", "test")
        .put("namespace", "shop");
    desk.save();

    desk.assertBothUseNamespace("shop", "--context", "other");
    desk.assertBothUseNamespace("default", "--context", "");
  }

  @Test
  void theFirstFileToDefineANameWinsItWhole() {
    Path first =
        desk.write(
            "first/config",
            """
            current-context: mine
            clusters: null
            contexts: [{name: mine, context: {cluster: test, user: test}}]
            users: [{name: test, user: {tokenFile: token}}]
            """);
    desk.write("first/token", GUEST);
    desk.user.put("token", "wrong").put("as", "someone");
    desk.add("context", "mine").put("namespace", "loser");
    desk.environment.put(
        "KUBECONFIG",
        String.join(
            ":",
            home + "/absent",
            "",
            desk.write("empty", "").toString(),
            first.toString(),
            desk.save().toString()));

    desk.assertBothSignInAs(GUEST);
    desk.assertBothUseNamespace("default");
  }

  @ParameterizedTest
  @ValueSource(strings = {"plain", "BOM", "CRLF", "two documents"})
  void yamlAsPeopleSaveIt(String form) {
    String yaml =
        """
        # staging
        apiVersion: v1
        kind: Config
        preferences: {}
        current-context: 2026-01-01
        x-shared: &shared {cluster: test, user: test}
        contexts:
        - name: 2026-01-01
          context:
            <<: *shared
            extensions:
            - {name: info, extension: {provider: minikube, last-update: 2026-01-01T00:00:00Z}}
        clusters:
        - name: test
          cluster:
            server: %s/
            insecure-skip-tls-verify: yes
            extensions:
            - {name: object, extension: {apiVersion: v1, kind: Unheard, metadata: {name: a}}}
        users:
        - name: unused
          user:
        - name: test
          user: {token: guest, as-groups: null, exec: null, extensions: null}
        """
            .formatted(desk.server.url());
    desk.write(
        ".kube/config",
        switch (form) {
          case "BOM" -> "\uFEFF" + yaml;
          case "CRLF" -> yaml.replace("\n", "\r\n");
          case "two documents" -> "---\n" + yaml + "---\ncurrent-context: other\n";
          default -> yaml;
        });

    desk.assertBothSignInAs(GUEST);
  }

  @Test
  void jsonIndentedWithTabs() {
    desk.write(".kube/config", desk.config.toPrettyString().replace("  ", "\t"));

    desk.assertBothSignInAs(GUEST);
  }

  @Test
  void withoutAKubeconfigNoAddressIsGuessed() {
    desk.environment.put("KUBERNETES_MASTER", desk.server.url());

    assertThat(desk.brprep()).contains("no kubeconfig found");
  }

  @Test
  void aMissingFileOrContextDoesNotFallBackToTheDefault() {
    desk.save();

    desk.assertBothFail("absent: no such file", "--kubeconfig", home + "/absent");
    desk.assertBothFail("context \"nowhere\" was not found", "--context", "nowhere");
  }

  // kubectl is not asked: it would try its default address, or ask for a password.
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /current-context            | gone  | context "gone" was not found
          /current-context            | ''    | has no current-context
          /contexts/0/context/cluster | gone  | cluster "gone" of context "test" was not found
          /contexts/0/context/cluster | ''    | context "test" names no cluster
          /contexts/0/context/user    | gone  | user "gone" of context "test" was not found
          /contexts/0/context/user    | ''    | context "test" has no credentials
          /clusters/0/cluster/server  | ''    | the server of context "test" is not set
          /clusters/0/cluster/server  | a b   | is not a usable URL
          /clusters/0/cluster/server  | ftp://127.0.0.1 | neither an https:// nor an http:// URL
          /users/0/user/token         | ''    | has no credentials
          /users/0/user/as-groups     | one   | user "test": as-groups has the wrong type
          /kind                       | Pod   | is not a kubeconfig
          """)
  void anIncompleteKubeconfigIsExplained(String pointer, String value, String message) {
    int slash = pointer.lastIndexOf('/');
    ((ObjectNode) desk.config.at(pointer.substring(0, slash)))
        .put(pointer.substring(slash + 1), value);
    desk.save();

    assertThat(desk.brprep()).contains(message).hasLineCount(1);
  }

  @Test
  void aNameDefinedTwiceInOneFileIsAnError() {
    desk.add("user", "test").put("token", GUEST);
    desk.save();

    desk.assertBothFail("defines user \"test\" twice");
  }

  @Test
  void brokenYamlIsPlacedButNotQuoted() {
    Path file = desk.write(".kube/config", "users:\n- name: a\n  user: {token: *hush}\n");

    desk.assertBothFail(file + ": line 3");
    assertThat(desk.brprep()).doesNotContain("hush");
  }

  private String saveWithNamespace(String namespace) {
    desk.context.put("namespace", namespace);
    return desk.write(namespace, desk.config.toString()).toString();
  }
}
