package io.brprep.internal.source.client;

import static io.brprep.internal.source.client.http.Settings.given;
import static io.brprep.internal.source.client.http.Settings.isOn;

import io.brprep.internal.core.UnusableException;
import io.brprep.internal.source.client.http.Endpoint;
import io.brprep.internal.source.client.http.Environment;
import io.brprep.internal.source.client.http.Exchanges;
import io.brprep.internal.source.client.http.Proxies;
import io.brprep.internal.source.client.http.Reply;
import io.brprep.internal.source.client.http.Transport;
import io.brprep.internal.source.client.login.ChosenContext;
import io.brprep.internal.source.client.login.ConnectionFlags;
import io.brprep.internal.source.client.login.Credentials;
import io.brprep.internal.source.client.login.Impersonation;
import io.brprep.internal.source.client.login.InClusterLogin;
import io.brprep.internal.source.client.login.Login;
import io.brprep.internal.source.client.tls.Tls;
import io.fabric8.kubernetes.api.model.Cluster;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import javax.net.ssl.SSLContext;

/** A read-only connection to the API server that kubectl would use. Threads may share it. */
public final class ApiServer {
  private static final Duration WATCH_REQUEST_LENGTH = Duration.ofSeconds(30);

  private final String context;
  private final Endpoint server;
  private final String namespace;
  private final Exchanges exchanges;
  private final Login login;

  /**
   * Reads the kubeconfig and obtains credentials, which may run an exec plugin. Sends nothing yet.
   *
   * @param log is given a line for each request, from any thread
   * @throws UnusableException if there is no server to ask, or no way to sign in to it
   */
  public static ApiServer connect(
      ConnectionFlags flags, Map<String, String> environment, Consumer<String> log) {
    return new ApiServer(flags, new Environment(environment), InClusterLogin.SERVICE_ACCOUNT, log);
  }

  ApiServer(
      ConnectionFlags flags, Environment environment, Path serviceAccount, Consumer<String> log) {
    Optional<InClusterLogin> pod = InClusterLogin.detect(environment, serviceAccount);
    ChosenContext target = ChosenContext.choose(flags, environment, pod);
    context = target.context();
    server = target.server();
    namespace =
        target.namespace().or(() -> pod.flatMap(InClusterLogin::namespace)).orElse("default");
    exchanges = new Exchanges(log);
    login = signIn(target, flags, environment);
  }

  /** The context's name; without one, {@code in-cluster} or {@code command-line}. */
  public String context() {
    return context;
  }

  public String server() {
    return server.toString();
  }

  /** The context's namespace, else the pod's, else {@code default}. */
  public String namespace() {
    return namespace;
  }

  /**
   * Sends a GET, and again if the server hangs up or says how long to wait, all within one request
   * timeout.
   *
   * @param pathAndQuery starts with a slash and is already percent-encoded
   */
  public Reply get(String pathAndQuery) {
    return login.get(pathAndQuery);
  }

  /** The {@code Warning} headers of the answers so far, each text once. */
  public List<String> warnings() {
    return exchanges.warnings();
  }

  /** The {@code Date} of the latest answer. */
  public Optional<Instant> serverTime() {
    return exchanges.serverTime();
  }

  /** Starts to follow these objects, and returns at once. */
  public Informer watch(WatchedResource resource, InformerListener listener) {
    return watch(resource, listener, WATCH_REQUEST_LENGTH);
  }

  Informer watch(WatchedResource resource, InformerListener listener, Duration requestLength) {
    return new Informer(login, resource, listener, requestLength);
  }

  private Login signIn(ChosenContext target, ConnectionFlags flags, Environment environment) {
    Cluster cluster = target.cluster();
    Optional<Endpoint> proxy = Proxies.choose(server, given(cluster.getProxyUrl()), environment);
    Map<String, List<String>> headers = new HashMap<>(Impersonation.headers(target.user()));
    headers.put("Accept", List.of("application/json"));
    headers.put("User-Agent", List.of("kubectl-brprep"));
    if (!isOn(cluster.getDisableCompression())) {
      headers.put("Accept-Encoding", List.of("gzip"));
    }
    // As in kubectl, no credential travels in the clear: plain HTTP is the way to `kubectl proxy`.
    return new Login(
        () -> server.isTls() ? Credentials.of(target, environment, flags) : Credentials.NONE,
        credentials -> {
          SSLContext tls =
              server.isTls()
                  ? Tls.context(server, cluster, credentials.certificate(), environment)
                  : Tls.unused();
          return new Transport(server, proxy, tls, credentials.addedTo(headers), exchanges);
        },
        flags.requestTimeout());
  }
}
