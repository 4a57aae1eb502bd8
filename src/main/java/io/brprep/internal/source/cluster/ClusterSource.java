package io.brprep.internal.source.cluster;

import io.brprep.internal.bloodraven.view.ClusterOrigin;
import io.brprep.internal.bloodraven.view.ObjectReader;
import java.util.concurrent.Executor;

/** A cluster that a run reads: a live one, or objects that somebody has read already. */
public interface ClusterSource extends WatchSource, AutoCloseable {
  /** Gets and lists. Selectors are always applied. */
  ObjectReader objects();

  /** Which cluster it is, with the warnings that its server has sent so far. */
  ClusterOrigin origin();

  /** That of a group for which the user names none. */
  String namespace();

  /** Runs reads side by side, and bounds how many are under way at once. */
  Executor executor();

  @Override
  void close();
}
