package io.brprep.internal.bloodraven.view;

import io.brprep.internal.kubernetes.objects.ObjectId;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Starts reads side by side. Each supplier waits for its answer. */
public record Reads(Executor executor, Consumer<String> progress) {
  private static final int PROGRESS_EVERY = 100;

  public <T> Supplier<T> start(Supplier<T> read) {
    return CompletableFuture.supplyAsync(read, executor)::join;
  }

  /** Starts one read for each id. */
  public <V> Supplier<Map<ObjectId, V>> each(
      Collection<ObjectId> ids, String plural, Function<ObjectId, V> read) {
    Map<ObjectId, Supplier<V>> pending = new LinkedHashMap<>();
    ids.forEach(id -> pending.computeIfAbsent(id, unused -> start(() -> read.apply(id))));
    return () -> {
      Map<ObjectId, V> values = new LinkedHashMap<>();
      pending.forEach(
          (id, value) -> {
            values.put(id, value.get());
            if (values.size() % PROGRESS_EVERY == 0) {
              progress.accept("read " + values.size() + " of " + pending.size() + " " + plural);
            }
          });
      return values;
    };
  }
}
