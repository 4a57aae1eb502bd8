package io.brprep.internal.assess.result;

import io.brprep.internal.assess.Assessment;
import io.brprep.internal.assess.evidence.GateTerms;
import io.brprep.internal.assess.gate.Measurements;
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
}
