package io.brprep.internal.source.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.cli.Main;
import io.brprep.internal.source.client.http.Settings;
import io.brprep.internal.source.client.login.ClusterOverrides;
import io.brprep.internal.source.client.login.ConnectionFlags;
import io.brprep.internal.source.client.login.UserOverrides;
import io.brprep.testing.Command;
import io.brprep.testing.Tenant;
import io.brprep.testing.TestCluster;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * A home folder, an environment and a kubeconfig for the shared cluster, from which brprep and
 * kubectl each try to sign in. The login tests reach the product only through this class.
 *
 * <p>An outcome is the text that the program prints. After a login that is the server's refusal of
 * the request, which names the user and the namespace.
 */
final class Workstation {
  static final ObjectMapper JSON = new ObjectMapper();

  /** A group that the tests' users may not read, and patience for a busy machine. */
  private static final List<String> REQUEST = List.of("mfg/probe", "--request-timeout", "60s");

  final TestCluster server = Tenant.cluster();
  final Map<String, String> environment = new HashMap<>();
  final ObjectNode config = JSON.createObjectNode().put("apiVersion", "v1").put("kind", "Config");
  final ObjectNode context = add("context", "test").put("cluster", "test").put("user", "test");
  final ObjectNode cluster = add("cluster", "test");
  final ObjectNode user = add("user", "test");

  private final Path home;

  Workstation(Path home) {
    this.home = home;
    environment.put("HOME", home.toString());
    environment.put("PATH", "/usr/bin:/bin");
    config.put("current-context", "test");
    cluster.put("server", server.url());
    cluster.put("certificate-authority-data", server.authority().certificatePem().getBytes(UTF_8));
  }

  /** Adds a named context, cluster or user to the kubeconfig, and returns its empty body. */
  ObjectNode add(String kind, String name) {
    return config.withArray(kind + "s").addObject().put("name", name).putObject(kind);
  }

  /** Saves the kubeconfig in its default place. */
  Path save() {
    return write(".kube/config", config.toPrettyString());
  }

  Path write(String name, String content) {
    try {
      Files.createDirectories(home.resolve(name).getParent());
      return Files.writeString(home.resolve(name), content);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String brprep(String... flags) {
    return Command.in(home)
        .withEnvironment(environment)
        .run(Stream.concat(REQUEST.stream(), Stream.of(flags)).toList())
        .err();
  }

  /** The command line of brprep as a process of its own, for tests of its standard streams. */
  static List<String> brprepCommand() {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    List<String> program =
        Command.executable()
            .map(path -> List.of(path.toString()))
            .orElse(
                List.of(
                    java,
                    "-XX:TieredStopAtLevel=1",
                    "-cp",
                    System.getProperty("java.class.path"),
                    Main.class.getName()));
    return Stream.concat(program.stream(), REQUEST.stream()).toList();
  }

  static List<String> kubectlCommand() {
    return List.of(TestCluster.kubectl().toString(), "get", "podtemplate", "probe");
  }

  String kubectl(String... flags) {
    return run(Stream.concat(kubectlCommand().stream(), Stream.of(flags)).toList(), "");
  }

  /** Runs a command with this input, and returns its output and errors together. */
  String run(List<String> command, String input) {
    Path output = write("output", "");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(home.toFile())
            .redirectInput(write("input", input).toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile());
    builder.environment().clear();
    builder.environment().putAll(environment);
    try {
      Process process = builder.start();
      process.onExit().completeOnTimeout(process, 2, TimeUnit.MINUTES).join().destroyForcibly();
      return Files.readString(output);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void assertBothSignInAs(String name, String... flags) {
    assertBothSay(signedInAs(name), flags);
  }

  void assertBothUseNamespace(String namespace, String... flags) {
    assertBothSay("in the namespace \"" + namespace + "\"", flags);
  }

  void assertBothSay(String text, String... flags) {
    assertThat(kubectl(flags)).as("kubectl").contains(text);
    assertThat(brprep(flags)).as("brprep").contains(text);
  }

  /** Neither signs in, and brprep's one line holds these words. */
  void assertBothFail(String words, String... flags) {
    assertThat(kubectl(flags))
        .as("kubectl")
        .doesNotContain("is forbidden")
        .doesNotContain("NotFound");
    assertThat(brprep(flags)).as("brprep").contains(words).hasLineCount(1);
  }

  /** Flags that name at most a kubeconfig and a context, for tests that connect by themselves. */
  static ConnectionFlags flags(String kubeconfig, String context, Duration requestTimeout) {
    Optional<String> none = Optional.empty();
    return new ConnectionFlags(
        Settings.given(kubeconfig),
        none,
        Settings.given(context),
        new ClusterOverrides(none, none, none, none, false, false),
        new UserOverrides(none, none, none, none, none, none, List.of()),
        requestTimeout);
  }

  static String signedInAs(String name) {
    return "User \"" + name + "\" cannot get";
  }
}
