package io.brprep.internal.source.client.login;

import static io.brprep.internal.source.client.http.Settings.given;

import io.brprep.internal.core.UnusableException;
import io.brprep.internal.source.client.http.Environment;
import io.fabric8.kubernetes.api.model.AuthInfo;
import io.fabric8.kubernetes.api.model.Cluster;
import io.fabric8.kubernetes.api.model.Context;
import java.io.File;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Kubeconfig files, merged as kubectl merges them: the first to define a name wins it whole. */
final class Kubeconfig {
  private final List<KubeconfigFile> files;

  private Kubeconfig(List<String> paths) {
    files = paths.stream().map(KubeconfigFile::read).toList();
  }

  /** Only a file that the flag names has to exist. */
  static Kubeconfig load(Optional<String> flag, Environment environment) {
    if (flag.isPresent()) {
      return new Kubeconfig(List.of(flag.get()));
    }
    List<String> paths =
        environment.get("KUBECONFIG").isPresent()
            ? environment.list("KUBECONFIG")
            : environment.home().map(home -> new File(home, ".kube/config").getPath()).stream()
                .toList();
    return new Kubeconfig(
        paths.stream().distinct().filter(path -> new File(path).exists()).toList());
  }

  List<String> files() {
    return files.stream().map(KubeconfigFile::path).toList();
  }

  Optional<String> currentContext() {
    return first(KubeconfigFile::currentContext);
  }

  /** The context, if there is one, with the cluster and the user that the flags name instead. */
  ChosenContext target(Optional<String> contextName, ConnectionFlags flags) {
    String name = contextName.orElse(ChosenContext.COMMAND_LINE);
    String label = "context \"" + name + "\"";
    Context context =
        contextName.isPresent() ? require(label, file -> file.context(name)) : new Context();

    AuthInfo user = new AuthInfo();
    Optional<String> userName = flags.user().name().or(() -> given(context.getUser()));
    if (userName.isPresent()) {
      String owner = flags.user().name().isPresent() ? "" : " of " + label;
      user = require("user \"" + userName.get() + "\"" + owner, file -> file.user(userName.get()));
    }

    Optional<String> namespace = given(context.getNamespace());
    Optional<String> clusterName = flags.cluster().name().or(() -> given(context.getCluster()));
    if (clusterName.isEmpty()) {
      if (flags.cluster().server().isEmpty()) {
        throw new UnusableException(label + " names no cluster");
      }
      return new ChosenContext(name, namespace, new Cluster(), user, Optional.empty());
    }
    String cluster = clusterName.get();
    String owner = flags.cluster().name().isPresent() ? "" : " of " + label;
    KubeconfigFile file =
        require("cluster \"" + cluster + "\"" + owner, it -> it.cluster(cluster).map(unused -> it));
    return new ChosenContext(
        name, namespace, file.cluster(cluster).orElseThrow(), user, file.pluginConfig(cluster));
  }

  private <T> T require(String what, Function<KubeconfigFile, Optional<T>> lookup) {
    String where =
        files.isEmpty()
            ? ": there is no kubeconfig"
            : " in kubeconfig " + String.join(", ", files());
    return first(lookup).orElseThrow(() -> new UnusableException(what + " was not found" + where));
  }

  private <T> Optional<T> first(Function<KubeconfigFile, Optional<T>> lookup) {
    return files.stream().flatMap(file -> lookup.apply(file).stream()).findFirst();
  }
}
