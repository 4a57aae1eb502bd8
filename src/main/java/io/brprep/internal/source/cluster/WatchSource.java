package io.brprep.internal.source.cluster;

/** The part of a source that follows objects as they change. */
public interface WatchSource {
  /** A stream that follows nothing yet. Its time begins now. */
  EventStream watch();
}
