package io.brprep.internal.cli.command;

import io.brprep.internal.bloodraven.view.ClusterOrigin;
import io.brprep.internal.cli.flags.ClusterFlags;
import io.brprep.internal.source.client.ApiServer;
import io.brprep.internal.source.cluster.ClusterSource;
import io.brprep.internal.source.cluster.LiveSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Opens the cluster that kubectl's flags lead to. */
public final class Connection {

  /** What stands for the context's name where there is no context, so kubectl would not find it. */
  private static final Set<String> NO_CONTEXT = Set.of("in-cluster", "command-line");

  private static final Pattern LOGIN_IN_URL = Pattern.compile("^(\\w+://)?[^/]*@");

  private Connection() {}

  /**
   * Signs in as kubectl would. The caller closes the source.
   *
   * @throws UnusableException if the flags and the kubeconfig lead to no cluster
   */
  public static ClusterSource open(ClusterFlags flags, ProcessContext process, Progress progress) {
    Consumer<String> log = flags.logsRequests() ? progress::log : line -> {};
    ApiServer server = ApiServer.connect(flags.connection(), process.environment(), log);
    return new LiveSource(server, flagsToRepeat(flags, server), process.clock(), progress);
  }

  /**
   * The context is named even if it was the current one, which may change before the command runs.
   */
  private static List<ClusterOrigin.Flag> flagsToRepeat(ClusterFlags flags, ApiServer server) {
    List<ClusterOrigin.Flag> repeated = new ArrayList<>();
    BiConsumer<String, Optional<String>> repeat =
        (name, given) ->
            given.ifPresent(value -> repeated.add(new ClusterOrigin.Flag(name, value)));
    repeat.accept("--kubeconfig", flags.kubeconfig);
    repeat.accept(
        "--context",
        flags.context.or(
            () -> Optional.of(server.context()).filter(name -> !NO_CONTEXT.contains(name))));
    repeat.accept("--cluster", flags.cluster);
    repeat.accept(
        "--server", flags.server.map(url -> LOGIN_IN_URL.matcher(url).replaceFirst("$1")));
    return repeated;
  }
}
