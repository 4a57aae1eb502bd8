package io.brprep.internal.assess.gate;

import io.brprep.internal.assess.Assessment;
import io.brprep.internal.bloodraven.eviction.Displacement;
import io.brprep.internal.bloodraven.eviction.Disruption;
import io.brprep.internal.bloodraven.eviction.PlacementWords;
import io.brprep.internal.bloodraven.eviction.Relocation;
import io.brprep.internal.bloodraven.eviction.Relocation.Outcome;
import io.brprep.internal.bloodraven.eviction.SiteRestart;
import io.brprep.internal.bloodraven.group.Status;
import io.brprep.internal.bloodraven.rollout.Rollout;
import io.brprep.internal.bloodraven.view.ClusterView;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Words;
import io.brprep.internal.kubernetes.scheduler.Placement;
import io.brprep.internal.kubernetes.scheduler.Trouble;
import java.util.List;
import java.util.Optional;

/** Whether kube-scheduler will place every evicted pod and every restarted site. */
public final class Capacity {
  private static final Answer NOTHING_MOVES =
      Answer.met("nothing restarts, so no promotion evicts a pod");

  private Capacity() {}

  static Answer of(Assessment assessment) {
    return of(assessment.rollout().stream().toList(), assessment.cluster());
  }

  /** For groups that move together. */
  public static Answer of(List<Rollout> wave, ClusterView cluster) {
    if (cluster.isOffline()) {
      return Answer.unknown(Gap.offline("nodes").describe());
    }
    for (Rollout rollout : wave) {
      Optional<String> doubt = doubtAbout(rollout);
      if (doubt.isPresent()) {
        String group = wave.size() > 1 ? rollout.disruption().after().id() + ": " : "";
        return Answer.unknown(group + doubt.get());
      }
    }
    List<Displacement> moving =
        wave.stream().map(Rollout::displacement).filter(Displacement::movesPods).toList();
    if (moving.isEmpty()) {
      return wave.stream().allMatch(rollout -> rollout.plan().isEmpty())
          ? NOTHING_MOVES
          : Answer.met("the active site stays, so no promotion evicts a pod");
    }
    var relocation = new Relocation(moving, cluster);
    return Answer.given(
        relocation.outcomes(),
        outcomes -> Answer.given(relocation.restarts(), sites -> judge(outcomes, sites)));
  }

  /** Why it is not known which pods move, and to where. */
  private static Optional<String> doubtAbout(Rollout rollout) {
    if (!rollout.isPredicted()) {
      return Optional.of("the plan is not fully known, so neither is who is evicted");
    }
    Disruption disruption = rollout.disruption();
    if (disruption.fencesPrimary()) {
      return Optional.of("the active site is fenced, and it is not known which site takes over");
    }
    boolean acts = rollout.plan().isPresent() || rollout.displacement().movesPods();
    boolean activeIsKnown = disruption.before().status().flatMap(Status::activeSite).isPresent();
    if (acts && (!activeIsKnown || disruption.primaries().isEmpty())) {
      return Optional.of("it is not known which site would take over");
    }
    return Optional.empty();
  }

  private static Answer judge(List<Outcome> outcomes, List<SiteRestart> sites) {
    for (Outcome outcome : outcomes) {
      List<Trouble> troubles = outcome.placement().troubles();
      if (!troubles.isEmpty()) {
        String detail = condition(outcome) + PlacementWords.troubles(troubles, sites);
        return outcomes.stream().allMatch(Capacity::strandsAPod)
            ? Answer.failed(detail)
            : Answer.unknown(detail);
      }
    }
    return Answer.met(room(outcomes.get(0), sites.size()));
  }

  private static String condition(Outcome outcome) {
    List<String> sites = outcome.takeovers();
    if (sites.isEmpty()) {
      return "";
    }
    return "if %s %s over, "
        .formatted(String.join(" and ", sites), sites.size() == 1 ? "takes" : "take");
  }

  private static boolean strandsAPod(Outcome outcome) {
    return outcome.placement().troubles().stream().anyMatch(Trouble::isCertain);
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
