package io.brprep.internal.bloodraven.change;

import java.util.Optional;

/**
 * What an edit costs.
 *
 * @param sites the sites whose pods it changes; see {@code effect} for whether they restart
 * @param reason in the operator's terms
 * @param revertible whether putting the old value back undoes it
 */
public record Cost(
    ChangeClass changeClass,
    Effect effect,
    SiteScope sites,
    String reason,
    Optional<String> remedy,
    boolean revertible,
    Manner manner) {

  /** What the operator does about an edit. */
  public enum Effect {
    /** It acts, and restarts no MySQL. */
    APPLIED,
    /** The sites drift, and so restart. */
    RESTARTS,
    /** The sites take it at their next restart, whenever that is. */
    DORMANT,
    /** Nothing, ever. */
    IGNORED,
    /** It is no edit, but an operation with a plan of its own. */
    OPERATION,
    /** Not established. */
    UNKNOWN
  }

  /** How the operator goes about it, which a watch must allow for. */
  public enum Manner {
    USUAL,
    /** The sites restart, and keep their hash. */
    WITHOUT_NEW_HASH,
    /** A second rollout follows the first. */
    IN_TWO_ROLLOUTS
  }

  static Cost of(ChangeClass changeClass, String reason) {
    return new Cost(
        changeClass,
        Effect.APPLIED,
        SiteScope.NONE,
        reason,
        Optional.empty(),
        changeClass != ChangeClass.DESTRUCTIVE,
        Manner.USUAL);
  }

  Cost with(Effect other, SiteScope affected) {
    return new Cost(changeClass, other, affected, reason, remedy, revertible, manner);
  }

  Cost with(Effect other) {
    return with(other, sites);
  }

  Cost remedy(String advice) {
    return new Cost(changeClass, effect, sites, reason, Optional.of(advice), revertible, manner);
  }

  /** For what is destructive, but needs no restore afterwards. */
  Cost rebuilt() {
    return new Cost(changeClass, effect, sites, reason, remedy, true, manner);
  }

  Cost oneWay() {
    return new Cost(changeClass, effect, sites, reason, remedy, false, manner);
  }

  Cost done(Manner other) {
    return new Cost(changeClass, effect, sites, reason, remedy, revertible, other);
  }
}
