package io.brprep.internal.pipeline.watch;

import io.brprep.internal.bloodraven.group.decode.Surroundings;
import io.brprep.internal.bloodraven.rollout.Blocker;
import io.brprep.internal.bloodraven.rollout.Holds;
import io.brprep.internal.bloodraven.view.ObjectReader;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.kubernetes.objects.Lease;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;

/**
 * Looks for the Leases by which applications hold an update. They are listed now and then, and only
 * while somebody asks: a watch of them would need a further right, and would carry every leader
 * election of the namespace.
 */
final class LeaseLookout {
  private static final Duration BETWEEN_LISTS = Duration.ofSeconds(5);

  private final Map<String, Instant> nextList = new ConcurrentHashMap<>();
  private final Map<String, List<Lease>> latest = new ConcurrentHashMap<>();
  private final ObjectReader store;
  private final Executor reads;

  LeaseLookout(ObjectReader store, Executor reads) {
    this.store = store;
    this.reads = reads;
  }

  /** The holds as they were last read. It never waits for the server. */
  List<Blocker> holds(ObjectId group, Instant now) {
    String namespace = group.namespace();
    if (!now.isBefore(nextList.getOrDefault(namespace, now))) {
      nextList.put(namespace, Instant.MAX); // none while this one is under way
      reads.execute(() -> list(namespace, now));
    }
    return Holds.ofLeases(group, latest.getOrDefault(namespace, List.of()), now);
  }

  /** A hold only explains a wait, so Leases that cannot be read change no outcome. */
  private void list(String namespace, Instant asked) {
    latest.put(
        namespace,
        store
            .list(Resource.LEASES, namespace, lease -> Optional.of(Surroundings.lease(lease)))
            .fold(leases -> leases, gap -> List.of()));
    nextList.put(namespace, asked.plus(BETWEEN_LISTS));
  }
}
