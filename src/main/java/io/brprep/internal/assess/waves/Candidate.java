package io.brprep.internal.assess.waves;

import io.brprep.internal.assess.Assessment;
import io.brprep.internal.assess.PlacedFinding;
import io.brprep.internal.assess.gate.Answer;
import io.brprep.internal.assess.gate.Condition;
import io.brprep.internal.assess.gate.Health;
import io.brprep.internal.assess.gate.Measurements;
import io.brprep.internal.assess.result.GroupResult;
import io.brprep.internal.assess.result.Judged;
import io.brprep.internal.assess.result.Objection;
import io.brprep.internal.bloodraven.health.GroupHealth;
import io.brprep.internal.bloodraven.health.Reason;
import io.brprep.internal.bloodraven.rollout.Blocker;
import io.brprep.internal.bloodraven.rollout.Rollout;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Rule;
import io.brprep.internal.core.Severity;
import io.brprep.internal.core.UncheckedTopic;
import io.brprep.internal.core.Words;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A group as the waves see it.
 *
 * @param rollout empty for a create
 * @param isSettled whether it is known to be at rest, lag aside
 * @param nodes those that any of its sites taints, before or after the change
 * @param backup present if a gate is asked for
 */
public record Candidate(
    Judged judged,
    Optional<Rollout> rollout,
    boolean isSettled,
    Answer health,
    Optional<Answer> backup,
    Fact<Set<String>> nodes)
    implements Units.Member {
  /** Asks the view all that the waves need of this one group. */
  public static Candidate of(Assessment assessment, Campaign campaign) {

    return new Candidate(
        Judged.of(assessment, Optional.empty()),
        assessment.rollout(),
        assessment.subject().health().filter(Candidate::isSettled).isPresent(),
        Health.of(assessment),
        campaign.gate().map(terms -> Measurements.backup(assessment, campaign.digest(), terms)),
        Units.nodesOf(assessment));
  }

  /**
   * Lag and a cooldown follow a rollout, and pass by themselves. Anything else may keep a stored
   * change from the pods, or be the harm that it has done.
   */
  private static boolean isSettled(GroupHealth health) {
    return health.without(Reason.Kind.LAGGING).isAtRest();
  }

  @Override
  public ObjectId id() {
    return judged.result().id();
  }

  GroupResult result() {
    return judged.result();
  }

  Candidate with(GroupResult concluded) {
    return new Candidate(
        new Judged(concluded, judged.sibling(), judged.measurements()),
        rollout,
        isSettled,
        health,
        backup,
        nodes);
  }

  boolean isDone() {
    return isSettled && result().isUnchanged() && result().applyable() && !isPassedOver();
  }

  /** A group that its delivery tool passes over stays unchanged without having the file's edits. */
  private boolean isPassedOver() {
    return result().findings().stream()
        .anyMatch(each -> each.finding().rule() == Rule.CHANGE_IGNORED);
  }

  /** How many pods its move evicts. Not knowing counts as the most. */
  long evictedPods() {
    return result().outlook().evictedPods().orElse(Integer.MAX_VALUE);
  }

  /** The ids of what holds it, worst first; none if it may move. */
  List<String> holds() {
    Set<String> ids = new LinkedHashSet<>();
    Objection.findings(result(), Severity.DEFECT).forEach(each -> ids.add(each.id()));
    Objection.blockers(result()).forEach(each -> ids.add(each.id()));
    result().prediction().earlierHold().ifPresent(hold -> ids.add(Words.id(hold)));
    if (health.state() != Answer.State.MET) {
      ids.addAll(causesOfIllHealth());
    }
    result().skips().stream().filter(skip -> !skip.waived()).forEach(skip -> ids.add(skip.id()));
    if (ids.isEmpty() && (health.state() != Answer.State.MET || result().isUnchanged())) {
      ids.add(Words.id(Condition.Id.HEALTH));
    }
    // Without its nodes its unit is not known, whatever SKIPs the user accepts.
    if (ids.isEmpty() && nodes instanceof Fact.Unknown) {
      ids.add(UncheckedTopic.EVICTIONS.id());
    }
    return List.copyOf(ids);
  }

  private List<String> causesOfIllHealth() {
    List<String> ids = new ArrayList<>();
    for (PlacedFinding each : result().findings()) {
      if (each.finding().severity() == Severity.RISK
          && each.finding().field().isWithin(FieldPath.of("status"))) {
        ids.add(each.finding().rule().id());
      }
    }
    result().prediction().cooldownEnd().ifPresent(end -> ids.add(Words.id(Blocker.Id.COOLDOWN)));
    return ids;
  }
}
