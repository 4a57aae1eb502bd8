package io.brprep.internal.cli;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.brprep.internal.cluster.ApiStore;
import io.brprep.internal.cluster.Cluster;
import io.brprep.internal.kube.ApiServer;
import io.brprep.internal.model.ClusterOrigin;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/** The cluster that kubectl's flags lead to, and the threads that read it. */
final class Connection implements AutoCloseable {
  /**
   * A fleet's Secrets are read one by one, and this many share a round trip. More would starve the
   * long lists.
   */
  private static final int CONCURRENT_REQUESTS = 48;

  private final ExecutorService threads =
      Executors.newFixedThreadPool(
          CONCURRENT_REQUESTS, new ThreadFactoryBuilder().setDaemon(true).build());
  private final Progress progress;
  private final ApiServer server;
  private final Cluster cluster;

  Connection(ClusterFlags flags, ProcessContext process) {
    progress = new Progress(process);
    Consumer<String> log = flags.logsRequests() ? progress::log : line -> {};
    server = ApiServer.connect(flags.connection(), process.environment(), log);
    cluster =
        new Cluster(
            new ClusterOrigin(server.context(), server.server()),
            server.namespace(),
            new ApiStore(server::get, progress),
            threads,
            progress);
  }

  /** It stays usable after the close, which only ends the threads. */
  ApiServer server() {
    return server;
  }

  Cluster cluster() {
    return cluster;
  }

  @Override
  public void close() {
    threads.shutdownNow();
    progress.close();
  }
}
