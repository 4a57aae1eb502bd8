package io.brprep.internal.source.client.login;

import static io.brprep.internal.source.client.http.Settings.given;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.source.client.http.Settings;
import io.fabric8.kubernetes.api.model.AuthInfo;
import io.fabric8.kubernetes.api.model.Cluster;
import io.fabric8.kubernetes.api.model.Context;
import io.fabric8.kubernetes.api.model.ExecConfig;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One kubeconfig file. Only the entries that are asked for are bound to fabric8's model. */
final class KubeconfigFile {
  private static final String PLUGIN_EXTENSION = "client.authentication.k8s.io/exec";

  private final String path;
  private final JsonNode root;

  private KubeconfigFile(String path, JsonNode root) {
    this.path = path;
    this.root = root;
  }

  static KubeconfigFile read(String path) {
    JsonNode root = SecretDocument.parse(Settings.read("kubeconfig", path), "kubeconfig " + path);
    if (!root.isNull()
        && !(root.isObject() && root.path("kind").asText("Config").equals("Config"))) {
      throw new UnusableException(path + " is not a kubeconfig");
    }
    return new KubeconfigFile(path, root);
  }

  String path() {
    return path;
  }

  Optional<String> currentContext() {
    return given(root.path("current-context").asText(""));
  }

  Optional<Context> context(String name) {
    return bind("context", name, Context.class);
  }

  Optional<Cluster> cluster(String name) {
    return bind("cluster", name, Cluster.class).map(this::anchored);
  }

  Optional<AuthInfo> user(String name) {
    return bind("user", name, AuthInfo.class).map(this::anchored);
  }

  Optional<JsonNode> pluginConfig(String cluster) {
    return entry(root, "cluster", cluster).flatMap(it -> entry(it, "extension", PLUGIN_EXTENSION));
  }

  private Cluster anchored(Cluster cluster) {
    anchor(cluster.getCertificateAuthority(), cluster::setCertificateAuthority);
    return cluster;
  }

  private AuthInfo anchored(AuthInfo user) {
    anchor(user.getClientCertificate(), user::setClientCertificate);
    anchor(user.getClientKey(), user::setClientKey);
    anchor(user.getTokenFile(), user::setTokenFile);
    ExecConfig exec = user.getExec();
    if (exec != null && given(exec.getCommand()).filter(Programs::isPath).isPresent()) {
      anchor(exec.getCommand(), exec::setCommand);
    }
    return user;
  }

  /** A relative path starts at the folder of the kubeconfig that holds it. */
  private void anchor(@Nullable String file, Consumer<String> setter) {
    File folder = new File(path).getAbsoluteFile().getParentFile();
    given(file)
        .filter(it -> !new File(it).isAbsolute())
        .ifPresent(it -> setter.accept(new File(folder, it).getPath()));
  }

  private <T> Optional<T> bind(String kind, String name, Class<T> type) {
    Optional<JsonNode> entry = entry(root, kind, name);
    try {
      return entry.isEmpty()
          ? Optional.empty()
          : Optional.of(KubeconfigModel.bind(entry.get(), type));
    } catch (IOException e) {
      // Jackson's own message quotes the value, which may be a credential.
      throw new UnusableException(
          "kubeconfig %s: %s \"%s\": %s has the wrong type"
              .formatted(path, kind, name, field(e).orElse(kind)));
    }
  }

  /** The body of the item in a list such as {@code users: [{name: …, user: …}]}. */
  private Optional<JsonNode> entry(JsonNode parent, String kind, String name) {
    List<JsonNode> named =
        parent
            .path(kind + "s")
            .valueStream()
            .filter(it -> it.path("name").asText().equals(name))
            .toList();
    if (named.size() > 1) {
      throw new UnusableException(
          "kubeconfig %s defines %s \"%s\" twice".formatted(path, kind, name));
    }
    return named.stream()
        .findFirst()
        .map(
            item -> item.hasNonNull(kind) ? item.get(kind) : JsonNodeFactory.instance.objectNode());
  }

  private static Optional<String> field(IOException failure) {
    return failure instanceof JsonMappingException mapping
        ? given(
            mapping.getPath().stream()
                .map(JsonMappingException.Reference::getFieldName)
                .filter(Objects::nonNull)
                .collect(joining(".")))
        : Optional.empty();
  }
}
