package io.brprep.internal.kubernetes.apply;

import static io.brprep.testing.Sample.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.core.UnusableException;
import io.brprep.testing.Scenario;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClientSideApplyTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # last applied | stored                  | file            | result
          {a: 1}         | {a: 1, b: 2}            | {a: 3}          | {a: 3, b: 2}
          {a: 1, b: 2}   | {a: 1, b: 5}            | {a: 1}          | {a: 1}
          {a: 1}         | {a: 1, b: 2}            | {a: 1, b: null} | {a: 1}
          {b: null}      | {b: 2}                  | {b: null}       | {b: 2}
          {b: null}      | {b: 2}                  | {}              | {}
          {a: 1}         | {}                      | {a: 1}          | {a: 1}
          {m: {a: 1}}    | {m: {a: 1, b: 2}}       | {m: {c: 3}}     | {m: {b: 2, c: 3}}
          {m: {a: 1}}    | {m: {a: 1, b: 2}}       | {}              | {}
          {l: [{a: 1}]}  | {l: [{a: 1, b: 2}, {}]} | {l: [{a: 1}]}   | {l: [{a: 1}]}
          {m: text}      | {m: text}               | {m: {a: 1}}     | {m: {a: 1}}
          """)
  void mergesAsKubectlApplyDoes(String last, String stored, String file, String result) {
    assertThat(ClientSideApply.merge(yaml(last), yaml(file), yaml(stored))).isEqualTo(yaml(result));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          applied; spec.mysqlConf.port="3306"; =>                 | none
          spec.mysqlConf.port="3306"; => -spec.mysqlConf          | spec.mysqlConf.port
          spec.mysqlConf.port="3306"; applied; => -spec.mysqlConf | spec.mysqlConf.port
          applied; spec.sites.1.mysqlConf.port="3306"; =>         | spec.sites[1].mysqlConf.port
          """)
  void theProposalIsWhatWouldBeStored(String script, String changed) {
    Scenario.expect(
        script,
        run ->
            Scenario.line(
                run.live().change().orElseThrow().fields().stream()
                    .map(field -> field.path().toString())),
        changed);
  }

  @ParameterizedTest
  @CsvSource({"'{name: logs}, {name: debug}', change-reverts-edit", "'{name: logs}', none"})
  void replacingAListDropsWhatWasAddedToItByHand(String stored, String reverted) {
    Scenario.expect(
        "spec.extraContainers=[{name: logs}]; applied; spec.extraContainers=["
            + stored
            + "]; => spec.extraContainers=[{name: shipper, image: shipper}]; --ignore"
            + " change-dormant",
        run -> Scenario.findings(run.live()),
        reverted);
  }

  @Test
  void anAnnotationAddedByHandSurvivesAFileWithNone() {
    JsonNode stored = yaml("metadata: {annotations: {applied: a, byHand: b}}");

    assertThat(
            ClientSideApply.apply(
                yaml("metadata: {annotations: {applied: a}}"), yaml("metadata: {}"), stored))
        .isEqualTo(yaml("metadata: {annotations: {byHand: b}}"));
  }

  @Test
  void aFileThatAsksForARecloneIsNoPlainPass() {
    String request = "metadata.annotations={bloodraven.shipstream.io/reclone-site: pdx}";

    Scenario.expect(
        "on iad; => " + request,
        run -> Scenario.findings(run.live()),
        "request-refused request-in-manifest");
    Scenario.expect(
        "on iad; " + request + "; =>",
        run -> Scenario.findings(run.live()),
        "operation-in-progress");
  }

  @Test
  void aNullInAListsItemIsDropped() {
    assertThat(ClientSideApply.merge(yaml("{}"), yaml("list: [{a: 1, b: null}]"), yaml("{}")))
        .isEqualTo(yaml("list: [{a: 1}]"));
  }

  @Test
  void aDamagedRecordIsAnError() {
    JsonNode stored =
        yaml(
            "metadata: {annotations: {kubectl.kubernetes.io/last-applied-configuration:"
                + " '{\"a\":'}}");

    assertThatThrownBy(() -> ClientSideApply.lastApplied(stored))
        .isInstanceOf(UnusableException.class)
        .hasMessageContaining("last-applied-configuration is damaged");
  }
}
