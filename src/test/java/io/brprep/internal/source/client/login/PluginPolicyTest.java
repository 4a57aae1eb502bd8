package io.brprep.internal.source.client.login;

import static org.assertj.core.api.Assertions.assertThat;

import io.brprep.internal.core.UnusableException;
import io.brprep.internal.source.client.http.Environment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The policy came with kubectl 1.35, so the tests' kubectl cannot be the oracle. */
class PluginPolicyTest {
  private static final String DENY = "credentialPluginPolicy: DenyAll";

  @TempDir Path home;
  private final Map<String, String> variables = new HashMap<>();
  private Optional<String> flag = Optional.empty();

  @BeforeEach
  void installTwoPluginsOfOneName() throws IOException {
    for (String plugin : new String[] {"bin/login", "elsewhere/login"}) {
      assertThat(write(plugin, "").toFile().setExecutable(true)).isTrue();
    }
    variables.put("HOME", home.toString());
    variables.put("PATH", home.resolve("bin").toString());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''        | []                                 | bin       | allowed
          AllowAll  | []                                 | bin       | allowed
          DenyAll   | []                                 | bin       | is not allowed
          Allowlist | [{name: login}]                    | bin       | allowed
          Allowlist | [{command: x}, {command: login}]   | bin       | allowed
          Allowlist | [{command: login}]                 | elsewhere | is not allowed
          Allowlist | [{command: HOME/elsewhere/login}]  | elsewhere | allowed
          Allowlist | [{command: HOME/elsewhere/login}]  | bin       | is not allowed
          Allowlist | []                                 | bin       | go together
          AllowAll  | [{command: login}]                 | bin       | go together
          Allowlist | [{}]                               | bin       | has no command
          denyall   | []                                 | bin       | is none of
          AllowAll  | [                                  | bin       | not valid YAML
          """)
  void thePolicyDecides(String policy, String list, String folder, String outcome)
      throws IOException {
    write(
        ".kube/kuberc",
        "kind: Preference\ncredentialPluginPolicy: %s\ncredentialPluginAllowlist: %s\n"
            .formatted(policy, list.replace("HOME", home.toString())));

    assertThat(outcome(folder))
        .matches(outcome.equals("allowed") ? outcome : ".*" + outcome + ".*");
  }

  @Test
  void theFlagBeatsTheVariableWhichBeatsTheHomeFolder() throws IOException {
    assertThat(outcome("bin")).isEqualTo("allowed");
    write(".kube/kuberc", DENY);
    assertThat(outcome("bin")).endsWith(".kube/kuberc");
    variables.put("KUBERC", "off");
    assertThat(outcome("bin")).isEqualTo("allowed");
    variables.put("KUBERC", write("variable", DENY).toString());
    assertThat(outcome("bin")).endsWith("variable");
    flag = Optional.of(home.resolve("absent").toString());
    assertThat(outcome("bin")).endsWith("absent: no such file");
  }

  private String outcome(String folder) {
    try {
      new PluginPolicy(flag, new Environment(variables))
          .requireAllowed("login", home.resolve(folder).resolve("login").toString());
      return "allowed";
    } catch (UnusableException e) {
      return e.getMessage();
    }
  }

  private Path write(String name, String content) throws IOException {
    Files.createDirectories(home.resolve(name).getParent());
    return Files.writeString(home.resolve(name), content);
  }
}
