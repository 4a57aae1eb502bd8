package io.brprep.internal.assess.gate;

import io.brprep.internal.assess.Assessment;
import io.brprep.internal.bloodraven.eviction.Displacement;
import io.brprep.internal.bloodraven.eviction.Displacement.Outcome;
import io.brprep.internal.bloodraven.eviction.PlacementWords;
import io.brprep.internal.bloodraven.eviction.SiteRestart;
import io.brprep.internal.bloodraven.group.Status;
import io.brprep.internal.bloodraven.rollout.Rollout;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Words;
import io.brprep.internal.kubernetes.scheduler.Placement;
import io.brprep.internal.kubernetes.scheduler.Trouble;
import java.util.Comparator;
import java.util.List;

/** Whether kube-scheduler will place every evicted pod and every restarted site. */
final class Capacity {
  private static final int MOST_NAMED = 3;
  private static final Answer NOTHING_MOVES =
      Answer.met("nothing restarts, so no promotion evicts a pod");

  private Capacity() {}

  static Answer of(Assessment assessment) {
    if (assessment.cluster().isOffline()) {
      return Answer.unknown(Gap.offline("nodes").describe());
    }
    return assessment.rollout().map(Capacity::of).orElse(NOTHING_MOVES);
  }

  private static Answer of(Rollout rollout) {
    if (!rollout.isPredicted()) {
      return Answer.unknown("the plan is not fully known, so neither is who is evicted");
    }
    if (rollout.disruption().fencesPrimary()) {
      return Answer.unknown("the active site is fenced, and it is not known which site takes over");
    }
    Displacement displacement = rollout.displacement();
    if (rollout.plan().isEmpty() && !displacement.movesPods()) {
      return NOTHING_MOVES;
    }
    boolean activeIsKnown =
        rollout.disruption().before().status().flatMap(Status::activeSite).isPresent();
    if (!activeIsKnown || rollout.disruption().primaries().isEmpty()) {
      return Answer.unknown("it is not known which site would take over");
    }
    if (!displacement.movesPods()) {
      return Answer.met("the active site stays, so no promotion evicts a pod");
    }
    // LimitRanges that could not be read are reported by site-unschedulable.
    List<Displacement.Refusal> refusals =
        displacement.refusals().fold(all -> all, gap -> List.of());
    if (!refusals.isEmpty()) {
      return Answer.failed(PlacementWords.refusal(refusals.get(0)));
    }
    return Answer.given(
        displacement.outcomes(),
        outcomes -> Answer.given(displacement.restarts(), sites -> judge(outcomes, sites)));
  }

  private static Answer judge(List<Outcome> outcomes, List<SiteRestart> sites) {
    for (Outcome outcome : outcomes) {
      if (!outcome.placement().troubles().isEmpty()) {
        String detail =
            (outcomes.size() > 1 ? "if " + outcome.primary() + " takes over, " : "")
                + troubles(outcome.placement().troubles(), sites);
        return outcomes.stream().allMatch(Capacity::strandsAPod)
            ? Answer.failed(detail)
            : Answer.unknown(detail);
      }
    }
    return Answer.met(room(outcomes.get(0), sites.size()));
  }

  private static boolean strandsAPod(Outcome outcome) {
    return outcome.placement().troubles().stream().anyMatch(Trouble::isCertain);
  }

  private static String troubles(List<Trouble> troubles, List<SiteRestart> sites) {
    List<String> worst =
        troubles.stream()
            .sorted(Comparator.comparing(trouble -> !trouble.isCertain()))
            .limit(MOST_NAMED)
            .map(trouble -> PlacementWords.trouble(trouble, sites))
            .toList();
    int more = troubles.size() - worst.size();
    return String.join("; ", worst) + (more > 0 ? "; and " + Words.count(more, "more pod") : "");
  }

  private static String room(Outcome outcome, int sites) {
    if (outcome.evicted() == 0) {
      return sites == 0
          ? "no pod has to move"
          : "no pod has to move, and every site that restarts has a node";
    }
    Placement placement = outcome.placement();
    return "there is room for %s, leaving %s on the %s that they may use"
        .formatted(
            Words.count(outcome.evicted(), "evicted pod"),
            PlacementWords.load(placement.left()),
            Words.count(placement.usableNodes(), "node"));
  }
}
