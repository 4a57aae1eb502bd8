package io.brprep.internal.source.client.http;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;

/** A time limit that several waits share. */
public final class Deadline {
  private final long start = System.nanoTime();
  private final long limitNanos;

  private Deadline(long limitNanos) {
    this.limitNanos = limitNanos;
  }

  /** Zero means no limit. */
  public static Deadline after(Duration limit) {
    return new Deadline(
        limit.isZero() || limit.isNegative() ? Long.MAX_VALUE : NANOSECONDS.convert(limit));
  }

  public boolean allows(Duration wait) {
    return NANOSECONDS.convert(wait) < remainingNanos();
  }

  public <T> T await(Future<T> future)
      throws ExecutionException, InterruptedException, TimeoutException {
    return future.get(remainingNanos(), NANOSECONDS);
  }

  private long remainingNanos() {
    return limitNanos - (System.nanoTime() - start);
  }

  /** The whole limit, such as {@code 10s} or {@code 0.5s}. */
  @Override
  public String toString() {
    return BigDecimal.valueOf(limitNanos, 9).stripTrailingZeros().toPlainString() + "s";
  }
}
