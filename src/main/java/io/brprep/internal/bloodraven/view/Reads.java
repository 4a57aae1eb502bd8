package io.brprep.internal.bloodraven.view;

import io.brprep.internal.kubernetes.objects.decode.Workloads;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The means by which a {@link Topic} is read.
 *
 * @param origin the cluster that the objects are from
 * @param executor bounds how many requests are under way at once
 * @param workloads shared by all the reads of a run, so that replicas share their parts in memory
 */
public record Reads(
    ObjectReader objects,
    ClusterOrigin origin,
    Executor executor,
    Consumer<String> progress,
    Workloads workloads) {
  private static final int PROGRESS_EVERY = 100;

  public Reads(
      ObjectReader objects, ClusterOrigin origin, Executor executor, Consumer<String> progress) {
    this(objects, origin, executor, progress, new Workloads());
  }

  /** Starts a read. The supplier waits for its answer. */
  public <T> Supplier<T> start(Supplier<T> read) {
    return CompletableFuture.supplyAsync(read, executor)::join;
  }

  /** Starts one read for each key. */
  public <K, V> Supplier<Map<K, V>> each(Collection<K> keys, String plural, Function<K, V> read) {
    Map<K, Supplier<V>> pending = new LinkedHashMap<>();
    keys.forEach(key -> pending.computeIfAbsent(key, unused -> start(() -> read.apply(key))));
    return () -> {
      Map<K, V> values = new LinkedHashMap<>();
      pending.forEach(
          (key, value) -> {
            values.put(key, value.get());
            if (values.size() % PROGRESS_EVERY == 0) {
              progress.accept("read " + values.size() + " of " + pending.size() + " " + plural);
            }
          });
      return values;
    };
  }
}
