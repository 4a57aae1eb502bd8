package io.brprep.internal.core;

import java.util.List;
import java.util.concurrent.ForkJoinTask;
import java.util.function.Function;

/** Spreads work over the cores. */
public final class AllCores {
  private AllCores() {}

  /**
   * The results in order, or the failure of the first item that has one. Each item is a task of its
   * own: a parallel stream's few large parts leave a core idle at the end.
   */
  public static <T, R> List<R> map(List<T> items, Function<T, R> work) {
    List<ForkJoinTask<R>> tasks =
        items.stream().map(item -> ForkJoinTask.adapt(() -> work.apply(item))).toList();
    return ForkJoinTask.invokeAll(tasks).stream().map(ForkJoinTask::join).toList();
  }
}
