package io.brprep.internal.bloodraven.rollout;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** What the operator does next. */
public sealed interface Move {
  /** Something that it does to one site. */
  sealed interface Step extends Move {
    String site();

    <R> R fold(Function<Restart, R> ifRestart, Function<Promote, R> ifPromotion);

    default Optional<Promote> asPromotion() {
      return fold(restart -> Optional.empty(), Optional::of);
    }

    default boolean isPromotion() {
      return asPromotion().isPresent();
    }

    /** The sites whose MySQL stops and starts in these steps, in order. */
    static List<String> restartedBy(List<Step> steps) {
      return steps.stream().filter(step -> !step.isPromotion()).map(Step::site).distinct().toList();
    }
  }

  /** A site's MySQL stops and starts again. */
  record Restart(String site, Part part) implements Step {
    @Override
    public <R> R fold(Function<Restart, R> ifRestart, Function<Promote, R> ifPromotion) {
      return ifRestart.apply(this);
    }
  }

  /** A follower becomes the primary. */
  record Promote(String site, Handoff handoff) implements Step {
    @Override
    public <R> R fold(Function<Restart, R> ifRestart, Function<Promote, R> ifPromotion) {
      return ifPromotion.apply(this);
    }
  }

  /** A site goes down for good. That is no step, since nobody makes it. */
  record Lose(String site) implements Move {}

  /** It goes on by itself once these have cleared. */
  record Wait(List<Blocker> blockers) implements Move {}

  /** It turns the first pending operation down. */
  record Refuse(List<Blocker> blockers) implements Move {}

  /** It has drift left, and no way to go on. */
  record Halt(Blocker blocker) implements Move {}

  /** Nothing is left to do. */
  record Done() implements Move {}

  /** The part that a restart plays. */
  enum Part {
    /** The standby that is about to be promoted. */
    SUCCESSOR,
    STANDBY,
    READER,
    DISASTER_RECOVERY,
    FORMER_ACTIVE,
    /** Under Recreate, together with all the others. */
    AT_ONCE,
    DRAINED_FOLLOWER,
    DRAINED_PRIMARY,
    RECLONE,
    KEYRING_ROTATION
  }

  /** The ways in which the primary moves. */
  enum Handoff {
    UPDATE,
    PLANNED,
    EMERGENCY
  }
}
