package io.brprep.internal.cli;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.brprep.internal.bloodraven.view.ClusterOrigin;
import io.brprep.internal.source.client.ApiServer;
import io.brprep.internal.source.cluster.ApiObjects;
import io.brprep.internal.source.cluster.StoredObjects;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** The cluster that kubectl's flags lead to, and the threads that read it. */
public final class Connection implements AutoCloseable {
  /**
   * A fleet's Secrets are read one by one, and this many share a round trip. More would starve the
   * long lists.
   */
  private static final int CONCURRENT_REQUESTS = 48;

  /** What stands for the context's name where there is no context, so kubectl would not find it. */
  private static final Set<String> NO_CONTEXT = Set.of("in-cluster", "command-line");

  private static final Pattern LOGIN_IN_URL = Pattern.compile("^(\\w+://)?[^/]*@");

  private final ExecutorService threads =
      Executors.newFixedThreadPool(
          CONCURRENT_REQUESTS, new ThreadFactoryBuilder().setDaemon(true).build());
  private final Progress progress;
  private final ApiServer server;
  private final StoredObjects cluster;

  public Connection(ClusterFlags flags, ProcessContext process) {
    progress = new Progress(process);
    Consumer<String> log = flags.logsRequests() ? progress::log : line -> {};
    server = ApiServer.connect(flags.connection(), process.environment(), log);
    cluster =
        new StoredObjects(
            new ClusterOrigin(
                server.context(), server.server(), flagsToRepeat(flags, server), List.of()),
            server.namespace(),
            new ApiObjects(server::get, progress),
            threads,
            progress);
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

  public ApiServer server() {
    return server;
  }

  public StoredObjects cluster() {
    return cluster;
  }

  /** Clears the terminal's line for the report. */
  public void eraseProgress() {
    progress.erase();
  }

  @Override
  public void close() {
    threads.shutdownNow();
    progress.erase();
  }
}
