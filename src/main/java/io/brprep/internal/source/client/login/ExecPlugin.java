package io.brprep.internal.source.client.login;

import static io.brprep.internal.source.client.http.Settings.given;
import static io.brprep.internal.source.client.http.Settings.isOn;
import static io.brprep.internal.source.client.http.Settings.list;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.source.client.http.Deadline;
import io.brprep.internal.source.client.http.Environment;
import io.brprep.internal.source.client.tls.ClientCertificate;
import io.brprep.internal.source.client.tls.Tls;
import io.fabric8.kubernetes.api.model.Cluster;
import io.fabric8.kubernetes.api.model.ExecConfig;
import io.fabric8.kubernetes.api.model.ExecEnvVar;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;

/** Runs a credential plugin, without a shell, by the client.authentication.k8s.io protocol. */
final class ExecPlugin {
  private static final List<String> VERSIONS =
      List.of("client.authentication.k8s.io/v1", "client.authentication.k8s.io/v1beta1");

  /** A plugin makes requests of its own, so it gets the time of several. */
  private static final int REQUESTS_PER_LOGIN = 3;

  private final ExecConfig config;
  private final ChosenContext target;
  private final Environment environment;
  private final PluginPolicy policy;
  private final String command;

  ExecPlugin(
      ExecConfig config, ChosenContext target, Environment environment, PluginPolicy policy) {
    this.policy = policy;
    this.config = config;
    this.target = target;
    this.environment = environment;
    this.command =
        given(config.getCommand())
            .orElseThrow(
                () -> new UnusableException("the kubeconfig's exec plugin has no command"));
  }

  Credentials signIn(Duration requestTimeout) {
    String version = given(config.getApiVersion()).orElse("");
    if (!VERSIONS.contains(version)) {
      throw failure(
          "has apiVersion \"%s\", which is not supported; use %s"
              .formatted(version, VERSIONS.get(0)));
    }
    boolean terminal = Programs.inputIsTerminal();
    // Someone at a terminal may be signing in through a browser, and can interrupt.
    Duration limit = terminal ? Duration.ZERO : requestTimeout.multipliedBy(REQUESTS_PER_LOGIN);
    return credentials(run(process(isInteractive(terminal)), Deadline.after(limit)));
  }

  private boolean isInteractive(boolean terminal) {
    String mode = given(config.getInteractiveMode()).orElse("IfAvailable");
    if (mode.equals("Always") && !terminal) {
      throw failure("has interactiveMode Always, but standard input is not a terminal");
    }
    return switch (mode) {
      case "Always", "IfAvailable" -> terminal;
      case "Never" -> false;
      default -> throw failure("has the unknown interactiveMode \"" + mode + "\"");
    };
  }

  private ProcessBuilder process(boolean interactive) {
    String program = Programs.find(command, environment).orElseThrow(this::notInstalled);
    policy.requireAllowed(command, program);
    List<String> words = new ArrayList<>(List.of(program));
    words.addAll(list(config.getArgs()));
    ProcessBuilder process =
        new ProcessBuilder(words)
            .redirectInput(interactive ? Redirect.INHERIT : Redirect.PIPE)
            .redirectError(Redirect.INHERIT);

    // An inherited variable keeps its bytes, which a copy would lose in an ASCII locale.
    Map<String, String> variables = process.environment();
    variables
        .entrySet()
        .removeIf(it -> !it.getValue().equals(environment.variables().get(it.getKey())));
    environment.variables().forEach(variables::putIfAbsent);
    for (ExecEnvVar variable : list(config.getEnv())) {
      String name =
          given(variable.getName())
              .filter(it -> !it.contains("="))
              .orElseThrow(() -> failure("has an env entry without a valid name"));
      variables.put(name, given(variable.getValue()).orElse(""));
    }
    variables.put("KUBERNETES_EXEC_INFO", request(interactive).toString());
    return process;
  }

  private JsonNode request(boolean interactive) {
    ObjectNode request = JsonNodeFactory.instance.objectNode();
    request.put("kind", "ExecCredential").put("apiVersion", config.getApiVersion());
    ObjectNode spec = request.putObject("spec").put("interactive", interactive);
    if (isOn(config.getProvideClusterInfo())) {
      describe(target.cluster(), spec.putObject("cluster"));
    }
    return request;
  }

  private void describe(Cluster cluster, ObjectNode info) {
    info.put("server", cluster.getServer());
    given(cluster.getTlsServerName()).ifPresent(name -> info.put("tls-server-name", name));
    given(cluster.getProxyUrl()).ifPresent(url -> info.put("proxy-url", url));
    Tls.authority(cluster).ifPresent(pem -> info.put("certificate-authority-data", pem));
    if (isOn(cluster.getInsecureSkipTlsVerify())) {
      info.put("insecure-skip-tls-verify", true);
    }
    if (isOn(cluster.getDisableCompression())) {
      info.put("disable-compression", true);
    }
    info.set("config", target.pluginConfig().orElse(info.nullNode()));
  }

  private byte[] run(ProcessBuilder builder, Deadline deadline) {
    try {
      Process process = builder.start();
      process.getOutputStream().close();
      byte[] output = awaitOutput(process, deadline);
      if (process.exitValue() != 0) {
        throw failure("failed with exit code " + process.exitValue());
      }
      return output;
    } catch (IOException | ExecutionException e) {
      throw failure("could not be run: " + e.getMessage());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw failure("was interrupted");
    }
  }

  private byte[] awaitOutput(Process process, Deadline deadline)
      throws ExecutionException, InterruptedException {
    FutureTask<byte[]> output = new FutureTask<>(process.getInputStream()::readAllBytes);
    Thread reader = new Thread(output, "exec-plugin-output");
    reader.setDaemon(true);
    reader.start();
    try {
      deadline.await(process.onExit());
      return deadline.await(output);
    } catch (TimeoutException e) {
      List<ProcessHandle> children = process.descendants().toList();
      process.toHandle().destroyForcibly();
      children.forEach(ProcessHandle::destroyForcibly);
      throw failure(
          "gave no answer within " + deadline + "; sign in first, or raise --request-timeout");
    }
  }

  private Credentials credentials(byte[] output) {
    JsonNode reply = SecretDocument.parse(output, "the output of exec plugin " + command);
    if (!reply.path("kind").asText().equals("ExecCredential")
        || !reply.path("apiVersion").asText().equals(config.getApiVersion())) {
      throw failure("printed no ExecCredential of apiVersion " + config.getApiVersion());
    }
    Optional<String> token = status(reply, "token");
    Optional<byte[]> certificate =
        status(reply, "clientCertificateData").map(pem -> pem.getBytes(UTF_8));
    Optional<byte[]> key = status(reply, "clientKeyData").map(pem -> pem.getBytes(UTF_8));
    if (certificate.isPresent() != key.isPresent() || (token.isEmpty() && key.isEmpty())) {
      throw failure("returned neither a token nor a certificate with its key");
    }
    return new Credentials(
        token.map(Credentials::bearer),
        certificate.map(pem -> new ClientCertificate(pem, key.orElseThrow(), "the exec plugin's")));
  }

  private static Optional<String> status(JsonNode reply, String field) {
    return given(reply.path("status").path(field).asText("").strip());
  }

  private UnusableException notInstalled() {
    String hint =
        given(config.getInstallHint())
            .map(it -> ". " + it.strip().replaceAll("\\s+", " "))
            .orElse("");
    return failure("was not found or is not executable" + hint);
  }

  private UnusableException failure(String what) {
    return new UnusableException("exec plugin " + command + " " + what);
  }
}
