package io.brprep.internal.assess.result;

import io.brprep.internal.bloodraven.change.Change;
import io.brprep.internal.bloodraven.group.Image;
import io.brprep.internal.bloodraven.rollout.Blocker;
import io.brprep.internal.bloodraven.rollout.Holds;
import io.brprep.internal.bloodraven.rollout.Impact;
import io.brprep.internal.bloodraven.rollout.Operation;
import io.brprep.internal.bloodraven.rollout.Plan;
import io.brprep.internal.bloodraven.rollout.Rollback;
import io.brprep.internal.bloodraven.rollout.Rollout;
import io.brprep.internal.bloodraven.rollout.Situation;
import java.time.Instant;
import java.util.Optional;

/**
 * What is kept of a rollout for the report. It holds on to neither the group nor the cluster.
 *
 * @param plan empty if no site restarts or is promoted
 * @param earlierHold what keeps a rollout that is on its way already from going on
 * @param cooldownEnd present while the cooldown of the last failover is known to run
 * @param failoverToRequest the site that the user can ask the operator to promote, unless it would
 *     refuse
 * @param imageToStore the proposal's, if the spec has another; the pods may run a third
 * @param impact present if something differs
 * @param rollback present if something differs, or there is a plan
 */
public record Prediction(
    Outlook outlook,
    Optional<Plan> plan,
    Optional<Blocker.Id> earlierHold,
    Optional<Instant> cooldownEnd,
    Optional<String> failoverToRequest,
    Optional<Image> imageToStore,
    Optional<Impact> impact,
    Optional<Rollback> rollback) {
  /** For a group that does not run. */
  static final Prediction NONE =
      new Prediction(
          Outlook.of(Optional.empty()),
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          Optional.empty());

  static Prediction of(Rollout rollout) {
    Situation situation = rollout.situation();
    Optional<Change> differences = situation.change().filter(change -> !change.fields().isEmpty());
    boolean isAccepted = rollout.plan().filter(plan -> plan.refusals().isEmpty()).isPresent();
    return new Prediction(
        Outlook.of(Optional.of(rollout)),
        rollout.plan(),
        Holds.ofEarlierRollout(situation.stored()),
        rollout.start().cooldown().map(Blocker.Cooldown::until),
        isAccepted
            ? situation.operation().asFailover().map(Operation.Failover::site)
            : Optional.empty(),
        situation
            .proposal()
            .image()
            .filter(image -> !situation.stored().image().equals(Optional.of(image))),
        differences.map(change -> Impact.of(rollout, change)),
        differences.isPresent() || rollout.plan().isPresent()
            ? Optional.of(Rollback.of(rollout))
            : Optional.empty());
  }
}
