package io.brprep.internal.bloodraven.progress;

import io.brprep.internal.bloodraven.rollout.Move;

/** One step that a watch waits for. */
public record WatchStep(Action action, String site) {
  /** What happens to the site. */
  public enum Action {
    RESTART,
    PROMOTE,
    RECLONE,
    ROTATE_KEYRING
  }

  /** How far a step has come. */
  public enum State {
    PENDING,
    RUNNING,
    DONE
  }

  static WatchStep of(Move.Step step) {
    Action action =
        step.fold(
            restart ->
                switch (restart.part()) {
                  case RECLONE -> Action.RECLONE;
                  case KEYRING_ROTATION -> Action.ROTATE_KEYRING;
                  default -> Action.RESTART;
                },
            promotion -> Action.PROMOTE);
    return new WatchStep(action, step.site());
  }

  static WatchStep restart(String site) {
    return new WatchStep(Action.RESTART, site);
  }

  boolean isPromotion() {
    return action == Action.PROMOTE;
  }

  boolean hasOwnWitness() {
    return action == Action.RECLONE || action == Action.ROTATE_KEYRING;
  }

  /** A report calls every step a restart that is no promotion. */
  WatchStep asReported() {
    return isPromotion() ? this : restart(site);
  }

  /** Whether the site gets a pod of a new template. */
  boolean isRestart() {
    return action == Action.RESTART;
  }
}
