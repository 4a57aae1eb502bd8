package io.brprep.internal.source.cluster;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.brprep.internal.bloodraven.view.ClusterOrigin;
import io.brprep.internal.bloodraven.view.ObjectReader;
import io.brprep.internal.source.client.ApiServer;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/** An API server, and the threads that read it. */
public final class LiveSource implements ClusterSource {
  /**
   * A fleet's Secrets are read one by one, and this many share a round trip. More would starve the
   * long lists.
   */
  private static final int CONCURRENT_REQUESTS = 48;

  private final ExecutorService threads =
      Executors.newFixedThreadPool(
          CONCURRENT_REQUESTS, new ThreadFactoryBuilder().setDaemon(true).build());
  private final ApiServer server;
  private final List<ClusterOrigin.Flag> flags;
  private final ObjectReader objects;
  private final InstantSource clock;

  /**
   * Sends nothing yet.
   *
   * @param flags those by which a printed command reaches the same cluster
   */
  public LiveSource(
      ApiServer server,
      List<ClusterOrigin.Flag> flags,
      InstantSource clock,
      Consumer<String> progress) {
    this.server = server;
    this.flags = flags;
    this.clock = clock;
    this.objects = new ApiObjects(server::get, server::serverTime, progress);
  }

  @Override
  public ObjectReader objects() {
    return objects;
  }

  @Override
  public EventStream watch() {
    return new LiveEventStream(server, objects.versionOfGroups().orElseThrow(), clock);
  }

  @Override
  public ClusterOrigin origin() {
    return new ClusterOrigin(server.context(), server.server(), flags, server.warnings());
  }

  @Override
  public String namespace() {
    return server.namespace();
  }

  @Override
  public Executor executor() {
    return threads;
  }

  @Override
  public void close() {
    threads.shutdownNow();
  }
}
