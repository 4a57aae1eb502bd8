package io.brprep.internal.assess.result;

import io.brprep.internal.assess.Preflight;
import io.brprep.internal.assess.proposal.Proposal;
import io.brprep.internal.bloodraven.view.Snapshot;
import io.brprep.internal.core.Unchecked;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.core.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Judges the groups of one run: first each by itself, then against the others, and last the gate of
 * the one that changes.
 */
public record GroupSet(Preflight preflight, Snapshot cluster) {
  /**
   * A group that has been judged by itself. A run may hold many thousands, so this keeps little.
   *
   * @param proposal present only if a gate is asked for
   */
  public record Member(GroupResult report, Sibling sibling, Optional<Proposal> proposal) {}

  /** The first step. It may run on any thread. */
  public Member assess(Proposal proposal) {
    return new Member(
        preflight.assess(proposal, cluster),
        Sibling.of(proposal, preflight),
        preflight.options().gate().map(terms -> proposal));
  }

  /**
   * The finished reports, in the same order.
   *
   * @param unseen what the run could not read or check outside its groups, which closes its gate
   * @throws UnusableException if a gate is asked for, and not exactly one of several groups changes
   */
  public List<GroupResult> conclude(List<Member> members, List<Unchecked> unseen) {
    var siblings =
        new Siblings(members.stream().map(Member::sibling).toList(), cluster.isOffline());
    List<GroupResult> reports = new ArrayList<>();
    for (Member member : members) {
      reports.add(siblings.addFindings(member.sibling(), member.report()));
    }
    if (preflight.options().gate().isPresent() && !reports.isEmpty()) {
      int gated = reports.size() == 1 ? 0 : theOneThatChanges(reports);
      Proposal proposal = members.get(gated).proposal().orElseThrow();
      reports.set(gated, preflight.withGate(reports.get(gated), proposal, cluster, unseen));
    }
    return reports;
  }

  /** Both steps, for proposals that are all at hand. */
  public List<GroupResult> judge(List<Proposal> proposals, List<Unchecked> unseen) {
    return conclude(proposals.parallelStream().map(this::assess).toList(), unseen);
  }

  private static int theOneThatChanges(List<GroupResult> reports) {
    List<Integer> changing =
        IntStream.range(0, reports.size()).filter(i -> mayChange(reports.get(i))).boxed().toList();
    if (changing.size() == 1) {
      return changing.get(0);
    }
    List<String> names = changing.stream().map(i -> reports.get(i).id().toString()).toList();
    throw new UnusableException(
        "a gate is for one group's change, and of these %s groups %s"
            .formatted(
                reports.size(),
                names.isEmpty() ? "none changes" : names.size() + " change: " + Words.few(names)));
  }

  private static boolean mayChange(GroupResult report) {
    return report.action().isPresent() && !report.isUnchanged();
  }
}
