package io.brprep.internal.assess;

import static org.assertj.core.api.Assertions.assertThat;

import io.brprep.internal.assess.result.FailThreshold;
import io.brprep.internal.assess.result.GroupResult;
import io.brprep.internal.assess.result.Leftovers;
import io.brprep.internal.assess.result.Objection;
import io.brprep.internal.assess.result.Report;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.core.Words;
import io.brprep.testing.Estate;
import io.brprep.testing.Scenario;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class AssessmentTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # script                                               | findings             | suppressed           | validity
          on iad                                                 | none                 | none                 | matches-policy
          -spec.tls                                              | tls-off              | none                 | deviates
          spec.image=mysql                                       | floating-tag         | none                 | deviates
          spec.mysqlConf.port="1"                                | mysqlconf-unrunnable | none                 | erroneous
          spec.mysqlConf.port="1"; --ignore mysqlconf-unrunnable | none                 | mysqlconf-unrunnable | matches-policy
          spec.image=mysql; -spec.tls; metadata.annotations={brprep/ignore: "of-a-later-release, tls-off"} | floating-tag         | tls-off              | deviates
          spec.sidecar.leaseTimeout=10s; metadata.annotations={brprep/ignore: lease-ratio} | lease-ratio          | none                 | erroneous
          # The annotation waives no defect that the change brings
          metadata.annotations={brprep/ignore: version-downgrade}; --target-image 8.4.6; --ignore image-unsupported | version-downgrade | image-unsupported | erroneous
          metadata.annotations={brprep/ignore: mysqlconf-unrunnable}; => spec.mysqlConf.port="1" | mysqlconf-unrunnable | none | erroneous
          spec.mysqlConf.port="1"; => metadata.annotations={brprep/ignore: mysqlconf-unrunnable} | none | mysqlconf-unrunnable | matches-policy
          => -spec.tls; metadata.annotations={brprep/ignore: tls-off} | none | tls-off | matches-policy
          spec.sidecar.leaseTimeout=10s; --ignore lease-ratio    | lease-ratio          | none                 | erroneous
          """)
  void suppressionAndValidity(String script, String findings, String suppressed, String validity) {
    Scenario.expect(
        script,
        run -> {
          GroupResult report = run.offline();
          return String.join(
              ", ", ids(report.findings()), ids(report.suppressed()), Words.id(report.validity()));
        },
        String.join(", ", findings, suppressed, validity));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # script                                | outcome with no bar | the thresholds that it misses
          on iad                                  | passed              | none
          -spec.tls                               | passed              | advice
          spec.image=mysql                        | passed              | risk advice
          spec.image=mysql; --ignore floating-tag | passed              | none
          -Secret/ledger-app                      | passed              | defect risk advice
          hide Node                               | passed              | defect risk advice unchecked
          --target-image 9.7.2; hide Lease; --ignore deployment-lease; --ignore operator-not-running | passed | in_place replacement draining
          spec.image=mysql:9.7@sha256:ab12ab12ab12ab12ab12ab12ab12ab12ab12ab12ab12ab12ab12ab12ab12ab12 | passed | none
          --target-image sha256:ab12ab12ab12ab12ab12ab12ab12ab12ab12ab12ab12ab12ab12ab12ab12ab12 | passed | defect risk advice in_place replacement draining
          1.8: on iad; status.rollout.phase=Stalled; --ignore rollout-stalled; --ignore group-unhealthy | passed | blocked
          => spec.dns.hostname=db.example.com     | passed              | in_place replacement
          --target-image 9.7.2; status={}         | passed              | in_place replacement draining blocked
          spec.sidecar.leaseTimeout=10s           | refused             | defect risk advice
          """)
  void onlyARejectOrABarFailsARun(String script, String outcome, String thresholds) {
    Scenario.expect(
        script,
        run -> {
          GroupResult group = run.live();
          var report =
              new Report(
                  Optional.empty(),
                  List.of(group),
                  List.of(),
                  List.of(),
                  List.of(),
                  Leftovers.NONE,
                  false);
          List<FailThreshold> missed =
              FailThreshold.ALL.stream()
                  .filter(
                      threshold -> !Objection.missedThresholds(group, List.of(threshold)).isEmpty())
                  .toList();
          assertThat(report.outcome(missed).exitCode())
              .isEqualTo(!group.applyable() ? 1 : missed.isEmpty() ? 0 : 3);
          return Words.id(report.outcome(List.of()))
              + " "
              + Scenario.line(missed.stream().map(FailThreshold::word));
        },
        outcome + " " + thresholds);
  }

  @ParameterizedTest
  @EnumSource
  void aStoredGroupGetsTheNineRulesOnly(Generation generation) {
    Scenario run = new Scenario(generation).then("spec.tier=gold; spec.sidecar.leaseTimeout=10s");

    assertThat(Scenario.findings(run.live())).isEqualTo("lease-ratio");
    assertThat(Scenario.findings(run.offline())).isEqualTo("lease-ratio unknown-field");
  }

  @ParameterizedTest
  @EnumSource
  void aCreateHasNoChangeAndNoPlan(Generation generation) {
    GroupResult report = new Scenario(generation).then("on pdx; --target-image 9.7.2").created();

    assertThat(report.change()).isEmpty();
    assertThat(report.plan()).isEmpty();
  }

  @Test
  void theBundledDefinitionStandsInWithASkip() {
    Scenario.expect(
        "hide CustomResourceDefinition; => spec.failureThreshold=0",
        run -> Scenario.findings(run.live()),
        "invalid-value ?definition ?dns-crd-missing ?dns-not-published");
  }

  @Test
  void theReleaseFlagDoesNotOverruleAGroupInTheCluster() {
    Scenario.expect("--operator-version <1.8,1.6>", run -> Scenario.findings(run.live()), "none");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          => metadata.uid=of-a-namesake                   | update-forbidden
          => metadata.uid=%s                              | none
          => metadata.uid=of-a-namesake; --admission core | none
          """)
  void anExportOfANamesakeCannotBeApplied(String script, String findings) {
    Scenario.expect(
        script.formatted(Estate.GROUP_UID), run -> Scenario.findings(run.live()), findings);
  }

  @Test
  void aNameThatIsYetToBeGeneratedReplacesNoGroup() {
    Scenario.expect(
        "=> -metadata.name; metadata.generateName=ledger",
        run -> run.live().created() + " " + run.offline().created(),
        "true true");
  }

  @Test
  void theClustersStatusOutranksOneInTheFile() {
    Scenario.expect(
        "on pdx; => on iad; spec.image=mysql:9.7.2",
        run -> run.live().plan().orElseThrow().activeSite().orElseThrow(),
        "pdx");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1.8: -spec; --admission core                          | missing-field
          1.8: spec=nothing; --admission core                   | wrong-type
          status=running; --target-image 9.7.2                  | ?plan
          status=[iad]; => on pdx; spec.image=mysql:9.7.2       | ?plan
          status=running                                        | none
          status={}; --target-image 9.7.2                       | none
          """)
  void whatCannotBeReadIsNoPass(String script, String findings) {
    Scenario.expect(script, run -> Scenario.findings(run.offline()), findings);
  }

  private static String ids(List<PlacedFinding> entries) {
    return Scenario.line(entries.stream().map(entry -> entry.finding().rule().id()));
  }
}
