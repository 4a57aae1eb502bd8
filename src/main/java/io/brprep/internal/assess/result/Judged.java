package io.brprep.internal.assess.result;

import io.brprep.internal.assess.Assessment;
import io.brprep.internal.assess.PlacedFinding;
import io.brprep.internal.assess.evidence.GateTerms;
import io.brprep.internal.assess.gate.Measurements;
import io.brprep.internal.core.Finding;
import io.brprep.internal.core.Rule;
import java.util.List;
import java.util.Optional;

/**
 * A group that has been judged by itself. A run may hold many thousands, so this keeps little.
 *
 * @param measurements present if a gate is asked for
 */
public record Judged(GroupResult result, Sibling sibling, Optional<Measurements> measurements) {

  /** Asks the view all that will be needed of the cluster. It may run on any thread. */
  public static Judged of(Assessment assessment, Optional<GateTerms> gate) {
    return new Judged(
        GroupResult.of(assessment),
        Sibling.of(assessment),
        gate.map(terms -> Measurements.of(assessment, terms)));
  }

  /** The result with these findings of a rule in place of its own. The same waivers apply. */
  public GroupResult replacing(Rule rule, List<Finding> findings) {
    List<PlacedFinding> placed =
        findings.stream().map(finding -> sibling.entry(finding, true)).toList();
    return result
        .without(rule)
        .plus(
            placed.stream().filter(each -> each.waiver().isEmpty()).toList(),
            placed.stream().filter(each -> each.waiver().isPresent()).toList());
  }
}
