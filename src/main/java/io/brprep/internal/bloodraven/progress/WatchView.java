package io.brprep.internal.bloodraven.progress;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Whoever is shown a watch as it goes. */
public interface WatchView {
  /** The starting state of every group is recorded. */
  void begin(List<PlanTimeline> timelines) throws IOException;

  /** One group has been looked at again, and may be as it was. */
  void update(PlanTimeline timeline);

  /**
   * Shows what has come since the last call.
   *
   * @param loss why the cluster cannot be seen at the moment
   * @param now the time since the watch began
   */
  void show(Optional<String> loss, Duration now) throws IOException;

  /** Every plan has its outcome. It comes even if the watch has never begun. */
  void close(List<PlanTimeline> timelines) throws IOException;
}
