package io.brprep.internal.assess.waves;

import io.brprep.internal.assess.evidence.GateTerms;
import io.brprep.internal.assess.gate.Answer;
import io.brprep.internal.assess.gate.Capacity;
import io.brprep.internal.assess.gate.Gate;
import io.brprep.internal.assess.gate.Measurements;
import io.brprep.internal.bloodraven.rollout.Rollout;
import io.brprep.internal.bloodraven.view.ClusterView;
import io.brprep.internal.core.Unchecked;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The gate of a whole wave. A measured condition is met only if it is for each of its groups. */
final class WaveGate {
  private static final Answer NO_WAVE = new Answer(Answer.State.FAILED, "no wave is left");

  private WaveGate() {}

  /**
   * Decides.
   *
   * @param unseen what the run could not read or check outside its groups
   */
  static Gate of(
      List<Candidate> wave,
      Campaign campaign,
      GateTerms terms,
      List<Unchecked> unseen,
      ClusterView cluster) {
    if (wave.isEmpty()) {
      return Gate.decide(
          new Measurements(campaign.digest(), campaign.now(), NO_WAVE, NO_WAVE, NO_WAVE),
          NO_WAVE,
          terms);
    }
    List<Rollout> rollouts = wave.stream().flatMap(each -> each.rollout().stream()).toList();
    var measured =
        new Measurements(
            campaign.digest(),
            campaign.now(),
            forAll(wave, Candidate::health),
            forAll(wave, each -> each.backup().orElseThrow()),
            Capacity.of(rollouts, cluster));
    return Gate.decide(measured, forAll(wave, each -> each.result().preflight(unseen)), terms);
  }

  private static Answer forAll(List<Candidate> wave, Function<Candidate, Answer> condition) {
    Map<String, List<String>> groupsByDetail = new LinkedHashMap<>();
    Set<Answer.State> states = EnumSet.noneOf(Answer.State.class);
    for (Candidate group : wave) {
      Answer answer = condition.apply(group);
      states.add(answer.state());
      if (answer.state() != Answer.State.MET || wave.size() == 1) {
        groupsByDetail
            .computeIfAbsent(answer.detail(), detail -> new ArrayList<>())
            .add(group.id().toString());
      }
    }
    Answer.State worst =
        Stream.of(Answer.State.FAILED, Answer.State.UNKNOWN)
            .filter(states::contains)
            .findFirst()
            .orElse(Answer.State.MET);
    if (groupsByDetail.isEmpty()) {
      return new Answer(worst, "it holds for all %s groups of the wave".formatted(wave.size()));
    }
    return new Answer(
        worst,
        groupsByDetail.entrySet().stream()
            .map(each -> String.join(", ", each.getValue()) + ": " + each.getKey())
            .collect(Collectors.joining("; ")));
  }
}
