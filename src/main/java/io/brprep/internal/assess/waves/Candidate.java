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
import io.brprep.internal.core.Severity;
import io.brprep.internal.core.UncheckedTopic;
import io.brprep.internal.core.Words;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A group as the waves see it.
 *
 * @param rollout empty for a create
 * @param isSettled whether its pods are known to run the stored spec, with nothing on its way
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
  /** While any of these holds or cannot be ruled out, a stored change may not have arrived. */
  private static final Set<Reason.Kind> UNSETTLED =
      EnumSet.of(
          Reason.Kind.SPEC_NOT_SEEN,
          Reason.Kind.BEING_CREATED,
          Reason.Kind.UPDATE_RUNNING,
          Reason.Kind.UPDATE_STALLED,
          Reason.Kind.FAILOVER_RUNNING,
          Reason.Kind.REQUEST_PENDING,
          Reason.Kind.POD_BEHIND,
          Reason.Kind.POD_NOT_READY,
          Reason.Kind.RECENT_WRITE,
          Reason.Kind.PRIMARY_FAULT);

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

  private static boolean isSettled(GroupHealth health) {
    return Stream.concat(
            health.reasons().stream().map(Reason::kind),
            health.unconfirmed().stream().map(GroupHealth.Unconfirmed::kind))
        .noneMatch(UNSETTLED::contains);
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
    return isSettled && result().isUnchanged() && result().applyable();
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
