package io.brprep.internal.source.client.login;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.brprep.internal.source.client.http.Environment;
import io.brprep.internal.source.client.http.Settings;
import io.fabric8.kubernetes.api.model.AuthInfo;
import io.fabric8.kubernetes.api.model.Cluster;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The pod that brprep runs in, and the folder of its service account. */
public record InClusterLogin(String server, Path account, Environment environment) {
  public static final Path SERVICE_ACCOUNT =
      Path.of("/var/run/secrets/kubernetes.io/serviceaccount");

  public static Optional<InClusterLogin> detect(Environment environment, Path account) {
    Optional<String> host = environment.get("KUBERNETES_SERVICE_HOST");
    Optional<String> port = environment.get("KUBERNETES_SERVICE_PORT");
    if (host.isEmpty() || port.isEmpty() || !Files.isRegularFile(account.resolve("token"))) {
      return Optional.empty();
    }
    String authority = host.get().contains(":") ? "[" + host.get() + "]" : host.get();
    return Optional.of(
        new InClusterLogin("https://" + authority + ":" + port.get(), account, environment));
  }

  ChosenContext target() {
    Cluster cluster = new Cluster();
    cluster.setServer(server);
    mounted("ca.crt").ifPresent(cluster::setCertificateAuthority);
    AuthInfo user = new AuthInfo();
    mounted("token").ifPresent(user::setTokenFile);
    return new ChosenContext("in-cluster", Optional.empty(), cluster, user, Optional.empty());
  }

  public Optional<String> namespace() {
    return environment
        .get("POD_NAMESPACE")
        .or(
            () ->
                mounted("namespace")
                    .map(
                        file ->
                            new String(Settings.read("the pod's namespace", file), UTF_8).strip()))
        .flatMap(Settings::given);
  }

  private Optional<String> mounted(String name) {
    return Optional.of(account.resolve(name)).filter(Files::exists).map(Path::toString);
  }
}
