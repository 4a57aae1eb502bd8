package io.brprep.internal.cli;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.brprep.internal.cluster.ObjectStore;
import io.brprep.internal.cluster.Resource;
import io.brprep.internal.decode.Surroundings;
import io.brprep.internal.model.Lease;
import io.brprep.internal.model.ObjectId;
import io.brprep.internal.rollout.Blocker;
import io.brprep.internal.rollout.Holds;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Looks for the Leases by which applications hold an update. They are listed now and then, and only
 * while somebody asks: a watch of them would need a further right, and would carry every leader
 * election of the namespace.
 */
final class LeaseLookout implements AutoCloseable {
  private static final Duration BETWEEN_LISTS = Duration.ofSeconds(5);

  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(new ThreadFactoryBuilder().setDaemon(true).build());
  private final Map<String, Instant> nextList = new ConcurrentHashMap<>();
  private final Map<String, List<Lease>> latest = new ConcurrentHashMap<>();
  private final ObjectStore store;
  private final Clock clock;
  private final Runnable onChange;

  /** Calls {@code onChange} from its own thread after each list. */
  LeaseLookout(ObjectStore store, Clock clock, Runnable onChange) {
    this.store = store;
    this.clock = clock;
    this.onChange = onChange;
  }

  /** The holds as they were last read. It never waits for the server. */
  List<Blocker> holds(ObjectId group) {
    String namespace = group.namespace();
    Instant now = clock.instant();
    if (!now.isBefore(nextList.getOrDefault(namespace, now))) {
      nextList.put(namespace, Instant.MAX); // none while this one is under way
      thread.execute(() -> list(namespace));
    }
    return Holds.ofLeases(group, latest.getOrDefault(namespace, List.of()), now);
  }

  /** A hold only explains a wait, so Leases that cannot be read change no outcome. */
  private void list(String namespace) {
    latest.put(
        namespace,
        store
            .list(Resource.LEASES, namespace, lease -> Optional.of(Surroundings.lease(lease)))
            .fold(leases -> leases, gap -> List.of()));
    nextList.put(namespace, clock.instant().plus(BETWEEN_LISTS));
    onChange.run();
  }

  @Override
  public void close() {
    thread.shutdownNow();
  }
}
