package io.brprep.internal.source.client.login;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.source.client.http.Endpoint;
import io.brprep.internal.source.client.http.Environment;
import io.brprep.internal.source.client.http.Settings;
import io.fabric8.kubernetes.api.model.AuthInfo;
import io.fabric8.kubernetes.api.model.Cluster;
import java.util.List;
import java.util.Optional;

/**
 * The chosen context, with its cluster and its user. Their paths are absolute.
 *
 * @param pluginConfig what the cluster's entry holds for exec plugins
 */
public record ChosenContext(
    String context,
    Optional<String> namespace,
    Cluster cluster,
    AuthInfo user,
    Optional<JsonNode> pluginConfig) {

  /** The name that stands for a context when the flags alone say where to connect. */
  static final String COMMAND_LINE = "command-line";

  /** The context, with the flags in place of its settings. */
  public static ChosenContext choose(
      ConnectionFlags flags, Environment environment, Optional<InClusterLogin> pod) {
    ChosenContext target = stored(flags, Kubeconfig.load(flags.kubeconfig(), environment), pod);
    flags.cluster().applyTo(target.cluster());
    flags.user().applyTo(target.user());
    return target;
  }

  /** Follows kubectl's order: the flags, the kubeconfig's current context, the pod. */
  private static ChosenContext stored(
      ConnectionFlags flags, Kubeconfig kubeconfig, Optional<InClusterLogin> pod) {
    Optional<String> context = flags.context().or(kubeconfig::currentContext);
    if (context.isPresent()
        || flags.cluster().name().isPresent()
        || flags.cluster().server().isPresent()) {
      return kubeconfig.target(context, flags);
    }
    if (pod.isPresent() && flags.kubeconfig().isEmpty() && flags.user().name().isEmpty()) {
      return pod.get().target();
    }
    throw nothingChosen(kubeconfig.files());
  }

  public Endpoint server() {
    String source = "the server of context \"" + context + "\"";
    String url =
        Settings.given(cluster.getServer())
            .orElseThrow(() -> new UnusableException(source + " is not set"));
    Endpoint server = Endpoint.parse(url, source);
    if (!server.isTls() && !server.scheme().equals("http")) {
      throw new UnusableException(source + " is neither an https:// nor an http:// URL");
    }
    if (server.login().isPresent()) {
      throw new UnusableException(source + " has credentials in its URL, which is not supported");
    }
    return server;
  }

  private static UnusableException nothingChosen(List<String> files) {
    return new UnusableException(
        files.isEmpty()
            ? "no kubeconfig found; pass --kubeconfig, set KUBECONFIG or create ~/.kube/config"
            : "kubeconfig %s has no current-context; pass --context"
                .formatted(String.join(", ", files)));
  }
}
