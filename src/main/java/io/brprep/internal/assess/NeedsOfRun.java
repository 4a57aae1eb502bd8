package io.brprep.internal.assess;

import io.brprep.internal.assess.proposal.Proposal;
import io.brprep.internal.bloodraven.eviction.Displacement;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.rollout.Rollout;
import io.brprep.internal.bloodraven.view.FollowUp;
import io.brprep.internal.bloodraven.view.Needs;
import io.brprep.internal.bloodraven.view.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;

/** Works out what a run must read, from a first prediction that knows nothing of the cluster. */
record NeedsOfRun(
    List<Proposal> proposals,
    boolean gated,
    BiFunction<Proposal, Snapshot, Optional<Rollout>> predict) {

  Needs needs() {
    Set<String> rolling = new TreeSet<>();
    Set<String> resized = new TreeSet<>();
    List<Proposal> disturbing = new ArrayList<>();
    for (Proposal proposal : proposals) {
      String namespace = proposal.group().id().namespace();
      Optional<Rollout> rollout = predict.apply(proposal, Snapshot.OFFLINE);
      boolean planned = rollout.flatMap(Rollout::plan).isPresent();
      Optional<Displacement> displacement = rollout.map(Rollout::displacement);
      if (gated || planned) {
        rolling.add(namespace);
      }
      if (displacement.filter(Displacement::movesPods).isPresent()) {
        disturbing.add(proposal);
      }
      if (displacement.filter(Displacement::resizes).isPresent()) {
        resized.add(namespace);
      }
    }
    List<Group> running = disturbing.stream().flatMap(each -> each.running().stream()).toList();
    return new Needs(
        proposals.stream().map(Proposal::group).toList(),
        rolling,
        gated ? rolling : Set.of(),
        running,
        resized,
        breadth(disturbing.size()),
        soFar -> followUp(disturbing, soFar));
  }

  /**
   * Lists for each group would grow with their number. A gate needs every pod, since one anywhere
   * can keep an evicted pod out of its zone.
   */
  private Needs.Breadth breadth(int disturbed) {
    if (disturbed > 1 || (gated && disturbed > 0)) {
      return Needs.Breadth.EVERY_NODE_AND_POD;
    }
    return proposals.size() > 1 ? Needs.Breadth.EVERY_NODE : Needs.Breadth.ONE_GROUP;
  }

  private FollowUp followUp(List<Proposal> disturbing, Snapshot soFar) {
    var wanted = new FollowUp();
    disturbing.parallelStream()
        .flatMap(proposal -> predict.apply(proposal, soFar).stream())
        .forEach(rollout -> rollout.displacement().want(wanted, gated));
    return wanted;
  }
}
