package io.brprep.internal.bloodraven.progress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Iterables;
import io.brprep.internal.bloodraven.change.Witness;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.core.Resources;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.testing.Sample;
import io.brprep.testing.Scenario;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SavedPlansTest {
  /** A report as the first release with --plan wrote it. This file never changes. */
  private static final String VERSION_1 = Resources.text(SavedPlansTest.class, "report-1.json");

  @Test
  void theFirstVersionOpensWhole() {
    SavedPlans.Saved saved = SavedPlans.read(VERSION_1);
    WatchPlan plan = Iterables.getOnlyElement(saved.plans());

    assertThat(saved.server()).isEqualTo("https://cluster.example.com");
    assertThat(plan.group()).isEqualTo(new ObjectId("ledger-db", "ledger"));
    assertThat(plan.lastPrimary()).contains("pdx");
    ObjectNode rewritten = (ObjectNode) SavedPlans.toJson(plan);
    rewritten.put("version", 1).remove(List.of("keepsHashes", "expectations"));
    rewritten.withObjectProperty("origin").remove(List.of("queued", "stall", "faults"));
    assertThat(rewritten.toString())
        .isEqualTo(Sample.yaml(VERSION_1).at("/groups/0/baseline").toString());
  }

  @Test
  void theFirstVersionTakesItsWitnessesFromTheChangedFields() {
    String fields =
        "[{field: 'spec.sites[1].storage.size'}, {field: secret/app}, {field: spec.image}]";

    assertThat(read(report().with("groups.0.change.fields", fields)).expectations())
        .containsExactly(
            Expectation.of(Witness.GROWN_VOLUME, "pdx"), Expectation.of(Witness.NEW_SECRET, "app"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          groups.0.gate={open: true, conditions: [{id: backup, state: met}]}     | none
          groups.0.gate={open: false, conditions: [{id: backup, state: unknown}]} | backup
          fleet={gate: {open: false}, waves: [{groups: [ledger-db/ledger]}]} | gate
          """)
  void aClosedGateIsKept(String edit, String closedBy) {
    assertThat(Scenario.line(read(Scenario.edit(report(), edit)).gateClosedBy().stream()))
        .isEqualTo(closedBy);
  }

  private static WatchPlan read(Sample report) {
    return Iterables.getOnlyElement(SavedPlans.read(report.toString()).plans());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          groups.0.baseline.version=3          | a later brprep
          groups.0.baseline=null               | no baseline for ledger-db/ledger
          cluster=null                         | without a cluster
          groups=[]                            | no report
          errors=[{message: unreadable}]       | has errors
          -groups.0.baseline.steps             | damaged at groups[0].baseline.steps
          groups.0.baseline.steps.0.site=lon   | damaged at groups[0].baseline.steps[0].site
          groups.0.baseline.steps=[]           | contradicts the steps of its own report
          -groups.0.baseline.steps.1           | contradicts the steps of its own report
          groups.0.baseline.kind=failover      | contradicts the steps of its own report
          groups.0.baseline.kind=drain         | damaged at groups[0].baseline.kind
          """)
  void whatCannotBeFollowedIsAnErrorThatSaysWhy(String edit, String message) {
    assertThatThrownBy(() -> SavedPlans.read(Scenario.edit(report(), edit).toString()))
        .isInstanceOf(UnusableException.class)
        .hasMessageContaining(message);
  }

  @Test
  void noDamageEndsInAnotherException() {
    List<String> values = List.of("null", "7", "''", "[]", "{}", "[7]", "true");
    List<String> paths =
        List.of(
            "version",
            "kind",
            "origin",
            "origin.uid",
            "origin.generation",
            "specDigest",
            "steps",
            "steps.0",
            "steps.1.action",
            "sites",
            "sites.2",
            "sites.0.hash",
            "primaryIsOpen");
    for (int seed = 0; seed < 200; seed++) {
      var random = new Random(seed);
      String path = "groups.0.baseline." + paths.get(random.nextInt(paths.size()));
      String text = report().with(path, values.get(random.nextInt(values.size()))).toString();

      Throwable thrown = catchThrowable(() -> SavedPlans.read(text));
      assertThat(thrown == null || thrown instanceof UnusableException)
          .as("seed %d: %s", seed, thrown)
          .isTrue();
    }
  }

  private static Sample report() {
    JsonNode saved = Sample.yaml(VERSION_1);
    return new Sample(Generation.V1_8, (ObjectNode) saved)
        .with("groups.0.plan.steps", saved.at("/groups/0/baseline/steps").<JsonNode>deepCopy());
  }
}
