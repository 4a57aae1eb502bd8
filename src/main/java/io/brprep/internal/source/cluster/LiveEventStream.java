package io.brprep.internal.source.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Stopwatch;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.source.client.ApiServer;
import io.brprep.internal.source.client.Informer;
import io.brprep.internal.source.client.InformerListener;
import io.brprep.internal.source.client.WatchedResource;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;

/** The events of an API server as they happen, from one informer for each scope. */
final class LiveEventStream implements EventStream {
  private static final int CONCURRENT_READS = 16;

  private static final Duration BETWEEN_COLLECTIONS = Duration.ofSeconds(5);

  private final ApiServer server;
  private final String versionOfGroups;
  private final Instant start;
  private final Stopwatch sinceStart = Stopwatch.createStarted();
  private final Stopwatch sinceCollection = Stopwatch.createStarted();
  private final List<Informer> informers = new ArrayList<>();
  private final Queue<WatchEvent> events = new ConcurrentLinkedQueue<>();
  private final Semaphore news = new Semaphore(0);
  private final ExecutorService readers =
      Executors.newFixedThreadPool(
          CONCURRENT_READS, new ThreadFactoryBuilder().setDaemon(true).build());

  /**
   * Follows nothing yet.
   *
   * @param versionOfGroups that at which the cluster serves groups
   */
  LiveEventStream(ApiServer server, String versionOfGroups, InstantSource clock) {
    this.server = server;
    this.versionOfGroups = versionOfGroups;
    this.start = clock.instant();
  }

  @Override
  public void follow(WatchScope scope) {
    Resource resource = scope.resource();
    var watched =
        new WatchedResource(
            resource.apiGroup(),
            resource.version().orElse(versionOfGroups),
            resource.plural(),
            resource.kind(),
            scope.namespace(),
            scope.labels(),
            scope.name());
    informers.add(server.watch(watched, new Listener(scope)));
  }

  @Override
  public List<WatchEvent> next(Duration longest) {
    collectGarbage();
    if (Uninterruptibles.tryAcquireUninterruptibly(news, longest)) {
      news.drainPermits();
    }
    return Stream.generate(events::poll).takeWhile(Objects::nonNull).toList();
  }

  @Override
  public Instant now() {
    return start.plus(sinceStart.elapsed());
  }

  @Override
  public Executor reads() {
    return read ->
        readers.execute(
            () -> {
              read.run();
              news.release();
            });
  }

  @Override
  public void close() {
    informers.forEach(Informer::close);
    readers.shutdownNow();
  }

  /** The collector is tuned for short runs, and would let a long watch's garbage pile up. */
  private void collectGarbage() {
    if (sinceCollection.elapsed().compareTo(BETWEEN_COLLECTIONS) >= 0) {
      System.gc();
      sinceCollection.reset().start();
    }
  }

  private void add(WatchEvent event) {
    events.add(event);
    news.release();
  }

  private final class Listener implements InformerListener {
    private final WatchScope scope;

    Listener(WatchScope scope) {
      this.scope = scope;
    }

    @Override
    public void listed(List<JsonNode> objects) {
      add(WatchEvent.of(scope, WatchEvent.Type.LISTED, objects));
    }

    @Override
    public void stored(JsonNode object) {
      add(WatchEvent.of(scope, WatchEvent.Type.STORED, List.of(object)));
    }

    @Override
    public void deleted(JsonNode object) {
      add(WatchEvent.of(scope, WatchEvent.Type.DELETED, List.of(object)));
    }

    @Override
    public void refused(String why) {
      add(WatchEvent.because(scope, WatchEvent.Type.REFUSED, why));
    }

    @Override
    public void lost(String why) {
      add(WatchEvent.because(scope, WatchEvent.Type.LOST, why));
    }

    @Override
    public void regained() {
      add(WatchEvent.of(scope, WatchEvent.Type.REGAINED, List.of()));
    }
  }
}
