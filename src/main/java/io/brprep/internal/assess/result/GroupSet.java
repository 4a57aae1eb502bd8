package io.brprep.internal.assess.result;

import io.brprep.internal.assess.evidence.GateTerms;
import io.brprep.internal.assess.gate.Gate;
import io.brprep.internal.assess.gate.Measurements;
import io.brprep.internal.core.Unchecked;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.core.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The groups of one run, each judged by itself. What is left to decide needs all of them. */
public record GroupSet(List<Judged> members, boolean isOffline) {

  /**
   * Holds each group against the others, and then decides the gate of the one that changes.
   *
   * @param unseen what the run could not read or check outside its groups, which closes its gate
   * @throws UnusableException if a gate is asked for, and not exactly one of several groups changes
   */
  public List<GroupResult> conclude(Optional<GateTerms> gate, List<Unchecked> unseen) {
    var siblings = new Siblings(members.stream().map(Judged::sibling).toList(), isOffline);
    List<GroupResult> results = new ArrayList<>();
    members.forEach(member -> results.add(siblings.addFindings(member.sibling(), member.result())));
    if (gate.isPresent() && !results.isEmpty()) {
      int gated = results.size() == 1 ? 0 : theOneThatChanges(results);
      results.set(
          gated,
          withGate(
              results.get(gated),
              members.get(gated).measurements().orElseThrow(),
              gate.get(),
              unseen));
    }
    return results;
  }

  private static GroupResult withGate(
      GroupResult result, Measurements measured, GateTerms terms, List<Unchecked> unseen) {
    // A defect that the stored group has too is no less a reason to keep the window shut.
    GroupResult counted = result.countingOldDefects();
    return counted.gatedBy(Gate.decide(measured, counted.preflight(unseen), terms));
  }

  private static int theOneThatChanges(List<GroupResult> results) {
    List<Integer> changing =
        IntStream.range(0, results.size()).filter(i -> mayChange(results.get(i))).boxed().toList();
    if (changing.size() == 1) {
      return changing.get(0);
    }
    List<String> names = changing.stream().map(i -> results.get(i).id().toString()).toList();
    throw new UnusableException(
        "a gate is for one group's change, and of these %s groups %s"
            .formatted(
                results.size(),
                names.isEmpty() ? "none changes" : names.size() + " change: " + Words.few(names)));
  }

  private static boolean mayChange(GroupResult result) {
    return result.action().isPresent() && !result.isUnchanged();
  }
}
