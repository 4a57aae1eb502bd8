package io.brprep.internal.assess.gate;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.assess.evidence.EvidenceFile;
import io.brprep.internal.assess.evidence.GateTerms;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.core.Resources;
import io.brprep.internal.core.Words;
import io.brprep.testing.Sample;
import io.brprep.testing.Scenario;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Runs the gate on a scenario. */
public final class Gates {
  public static final String UPGRADE = "--target-image 9.7.2";
  static final String EVIDENCE = Resources.text(Gates.class, "evidence-1.yaml");

  private Gates() {}

  public static GateTerms terms(String evidence) {
    return GateTerms.of(Optional.of(EvidenceFile.parse(evidence)));
  }

  static Gate live(Scenario run, String evidence) {
    return run.gated(terms(evidence)).live().gate().orElseThrow();
  }

  /** With full evidence for this very change, after an edit. */
  static Gate attested(Scenario run, UnaryOperator<Sample> edit) {
    Sample full =
        new Sample(Generation.V1_8, (ObjectNode) Sample.yaml(EVIDENCE))
            .with("change", live(run, "").changeDigest());
    return live(run, edit.apply(full).toString());
  }

  /** One measured condition of an upgrade. */
  static Answer measure(Condition.Id id, Scenario run) {
    return answer(id, run.then(UPGRADE));
  }

  static Answer answer(Condition.Id id, Scenario run) {
    return live(run, "").conditions().stream()
        .filter(condition -> condition.id() == id)
        .findFirst()
        .orElseThrow()
        .answer();
  }

  static String unmet(Gate gate) {
    return Scenario.line(
        gate.conditions().stream()
            .filter(condition -> !condition.isMet())
            .map(
                condition ->
                    Words.id(condition.id()) + ":" + Words.id(condition.answer().state())));
  }
}
