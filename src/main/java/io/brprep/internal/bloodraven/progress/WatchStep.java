package io.brprep.internal.bloodraven.progress;

import io.brprep.internal.bloodraven.rollout.Move;

/** One step that a watch waits for. */
public record WatchStep(Action action, String site) {
  /** What happens to the site. */
  public enum Action {
    RESTART,
    PROMOTE
  }

  /** How far a step has come. */
  public enum State {
    PENDING,
    RUNNING,
    DONE
  }

  static WatchStep of(Move.Step step) {
    return new WatchStep(step.isPromotion() ? Action.PROMOTE : Action.RESTART, step.site());
  }

  static WatchStep restart(String site) {
    return new WatchStep(Action.RESTART, site);
  }

  boolean isPromotion() {
    return action == Action.PROMOTE;
  }
}
