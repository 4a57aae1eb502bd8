package io.brprep.internal.assess.waves;

import io.brprep.internal.assess.check.EvictionChecks;
import io.brprep.internal.assess.result.Fleet;
import io.brprep.internal.assess.result.GroupResult;
import io.brprep.internal.assess.result.GroupSet;
import io.brprep.internal.bloodraven.eviction.Displacement;
import io.brprep.internal.bloodraven.rollout.Rollout;
import io.brprep.internal.bloodraven.view.ClusterView;
import io.brprep.internal.core.Rule;
import io.brprep.internal.core.Unchecked;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Orders one change to many groups. It keeps no state, so the same call after a wave gives the
 * rest.
 *
 * <ol>
 *   <li>Groups that taint a common node form a unit ({@link Units}).
 *   <li>Those that need nothing are done. The rest of a unit is judged as moving together.
 *   <li>If anything holds one of them, the whole unit is held.
 *   <li>The other units go into waves ({@link Packing}), and the first gets the gate ({@link
 *       WaveGate}).
 * </ol>
 *
 * @param unseen what the run could not read or check outside its groups
 */
public record WavePlanner(Campaign campaign, List<Unchecked> unseen) {

  /** The waves, and each group's result as it is once its unit moves together. */
  public record Ordered(Fleet fleet, List<GroupResult> groups) {}

  public Ordered order(List<Candidate> alone, ClusterView cluster) {
    List<ObjectId> done = new ArrayList<>();
    List<Fleet.Held> held = new ArrayList<>();
    List<List<Candidate>> free = new ArrayList<>();
    List<Candidate> candidates = againstEachOther(alone);
    Map<ObjectId, GroupResult> together = new HashMap<>();
    for (List<Candidate> unit : Units.of(candidates)) {
      unit.stream().filter(Candidate::isDone).forEach(each -> done.add(each.id()));
      List<Candidate> moving =
          movingTogether(unit.stream().filter(each -> !each.isDone()).toList(), cluster);
      moving.forEach(each -> together.put(each.id(), each.result()));
      List<Candidate> holding = moving.stream().filter(each -> !each.holds().isEmpty()).toList();
      if (!holding.isEmpty()) {
        moving.forEach(each -> held.add(heldBy(holding, each)));
      } else if (!moving.isEmpty()) {
        free.add(moving);
      }
    }
    List<List<List<Candidate>>> waves =
        Packing.of(free, campaign.waveSize(), done.isEmpty(), cluster);
    List<Candidate> first =
        waves.stream().limit(1).flatMap(List::stream).flatMap(List::stream).toList();
    var fleet =
        new Fleet(
            done.stream().sorted().toList(),
            waves.stream()
                .map(wave -> new Fleet.Wave(wave.stream().map(WavePlanner::ids).toList()))
                .toList(),
            held.stream().sorted(Comparator.comparing(Fleet.Held::group)).toList(),
            campaign.gate().map(terms -> WaveGate.of(first, campaign, terms, unseen, cluster)));
    return new Ordered(
        fleet,
        candidates.stream().map(each -> together.getOrDefault(each.id(), each.result())).toList());
  }

  /** A wave leads to a gate, so --new-only excuses no defect of a group that is to move. */
  private static List<Candidate> againstEachOther(List<Candidate> alone) {
    List<GroupResult> results =
        new GroupSet(alone.stream().map(Candidate::judged).toList(), false)
            .conclude(Optional.empty(), List.of());
    return IntStream.range(0, alone.size())
        .mapToObj(
            i ->
                alone
                    .get(i)
                    .with(
                        alone.get(i).isDone()
                            ? results.get(i)
                            : results.get(i).countingOldDefects()))
        .toList();
  }

  /** A pod that one group's move would strand may have a node once the whole unit has moved. */
  private static List<Candidate> movingTogether(List<Candidate> unit, ClusterView cluster) {
    if (unit.size() < 2) {
      return unit;
    }
    List<Displacement> moves =
        unit.stream().flatMap(each -> each.rollout().stream()).map(Rollout::displacement).toList();
    return EvictionChecks.stranded(moves, cluster)
        .fold(
            stranded ->
                unit.stream()
                    .map(
                        each ->
                            each.with(each.judged().replacing(Rule.EVICTION_STRANDS_POD, stranded)))
                    .toList(),
            gap -> unit);
  }

  private static Fleet.Held heldBy(List<Candidate> holding, Candidate group) {
    if (!group.holds().isEmpty()) {
      return new Fleet.Held(group.id(), group.holds(), List.of());
    }
    return new Fleet.Held(
        group.id(),
        holding.stream().flatMap(each -> each.holds().stream()).distinct().toList(),
        ids(holding));
  }

  private static List<ObjectId> ids(List<Candidate> groups) {
    return groups.stream().map(Candidate::id).toList();
  }
}
