package io.brprep.internal.bloodraven.progress;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Whoever is shown a watch as it goes. */
public interface WatchView {
  /**
   * Called again and again, once the starting state is recorded.
   *
   * @param loss why the cluster cannot be seen at the moment
   * @param now the time since the watch began
   */
  void show(List<PlanTimeline> timelines, Optional<String> loss, Duration now) throws IOException;

  /** Every plan has its outcome. */
  void close(List<PlanTimeline> timelines) throws IOException;
}
