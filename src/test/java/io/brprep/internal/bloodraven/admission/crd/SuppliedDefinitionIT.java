package io.brprep.internal.bloodraven.admission.crd;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.testing.DryRun;
import io.brprep.testing.TestCluster;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds a real server to the verdicts that {@link SuppliedDefinitionTest} expects of brprep. */
class SuppliedDefinitionIT {
  private static final DryRun SERVER = new DryRun("cases.definition.test", Cases.crd());

  @ParameterizedTest
  @MethodSource("io.brprep.internal.bloodraven.admission.crd.Cases#all")
  void theServerGivesTheVerdictInTheTable(Cases.Case each) {
    ObjectNode group = each.group();
    if (each.stored().isEmpty()) {
      group.withObject("/metadata").put("name", "not-stored");
    }

    TestCluster.Response answer = SERVER.answer(group, each.storedGroup().map(SERVER::store));

    assertThat(answer.status() < 300).as("%s: %s", each, answer).isEqualTo(each.admitted());
  }
}
