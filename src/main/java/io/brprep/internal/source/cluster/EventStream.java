package io.brprep.internal.source.cluster;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Executor;

/**
 * The changes to some objects, and the time in which they happen. Its reader has no other clock and
 * waits for nothing else, so a stream that is played back can run ahead to its next event.
 *
 * <p>One thread uses it.
 */
public interface EventStream extends AutoCloseable {
  /** Begins to follow these objects too, and returns at once. */
  void follow(WatchScope scope);

  /**
   * The events since the last call, in order. If there are none it waits, and returns none once
   * {@code longest} has passed.
   */
  List<WatchEvent> next(Duration longest);

  /** The stream's time, which never decreases. */
  Instant now();

  /**
   * Runs the gets and lists that go with the watch. A live stream runs them beside its reader, whom
   * a slow server must not hold up, and cuts {@link #next} short when one has ended.
   */
  Executor reads();

  @Override
  void close();
}
