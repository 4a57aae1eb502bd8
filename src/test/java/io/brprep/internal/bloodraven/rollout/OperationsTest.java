package io.brprep.internal.bloodraven.rollout;

import static org.assertj.core.api.Assertions.assertThat;

import io.brprep.internal.assess.PlacedFinding;
import io.brprep.internal.assess.evidence.GateTerms;
import io.brprep.internal.assess.result.GroupResult;
import io.brprep.internal.bloodraven.change.ChangeClass;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.bloodraven.view.ClusterOrigin;
import io.brprep.internal.core.Rule;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.testing.Scenario;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Failovers, rotations, drains and deletions. Plans are outlined as in {@link UpdatesTest}. */
class OperationsTest {
  private static final String COOLING =
      "status.<lastFailover,lastFailover.time>=2027-01-15T11:59:00Z";
  private static final String DOWN = "state=<unreachable,Unreachable>";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --what-if failover c                                          | ^c =c
          --what-if failover a                                          | none
          --what-if failover a; status.plannedFailover.phase=Draining   | ?plan
          --what-if failover a; status.plannedFailover.phase=Deferred   | ?plan
          --what-if failover a; status.updatePhase=WaitReplica          | ?plan
          --what-if failover a; status.sites.0.DOWN                     | ?plan
          --what-if failover r                                          | !target-not-promotable =a
          --what-if failover d                                          | !target-not-promotable =a
          --what-if failover b; status.sites.1.DOWN                     | !target-not-promotable =a
          --what-if failover b; status.sites.1.recoveryState=RecoveryBlocked | !target-not-promotable =a
          --what-if failover b; status.sites.1.secondsBehindSource=742  | ^b =b
          --what-if failover b; COOLING                                 | !cooldown =a
          --what-if failover b; COOLING; spec.plannedFailover.onCooldown=<defer,Defer> | ^b !cooldown =b
          --what-if failover b; status.updatePhase=WaitReplica          | !update-running =a
          --what-if failover b; status.restoreInPlace.phase=Restoring   | !restore-running =a
          --what-if failover b; status.plannedFailover.phase=Draining   | !planned-failover =a
          --what-if failover b; status.plannedFailoverHold.runID="7"    | !failover-hold =a
          --what-if failover b; status.rollout.phase=Pending            | ^b =b
          --what-if failover b; status.sites.3.DOWN                     | <^b =b,!site-down =a>
          --what-if failover b; status.sites.4.DOWN                     | ^b =b
          --what-if failover b; status.sites.2.state=<writable,Writable> | !no-active-site
          --what-if failover b; status.plannedFailover.phase=Deferred   | ^b =b ?plan
          --what-if rotate ledger-app                                   | b c d r ^b a =b
          --what-if rotate ledger-tls                                   | b c d r ^b a =b
          --what-if rotate ledger-bucket                                | none
          --what-if rotate ledger-dump-key                              | <b c d r ^b a =b,none>
          --what-if drain n a                                           | a
          --what-if drain n a b                                         | b a ^c =c
          --what-if drain n a; status.sites.1.DOWN                      | a ^c =c
          --what-if drain n a b c                                       | b c a =a
          --what-if drain n a; COOLING                                  | a
          --what-if drain n a b; status.sites.2.state=<unknown,Unknown> | b a =a
          --what-if drain n a; status.sites.2.state=<unknown,Unknown>   | a
          --what-if drain n r                                           | r =a
          --what-if drain n                                             | none
          --what-if delete                                              | none
          => metadata.annotations={bloodraven.shipstream.io/planned-failover: c} | ^c =c
          => metadata.annotations={bloodraven.shipstream.io/reclone-site: "c:confirm=ledger<,:uid=u>"} | c =a
          => metadata.annotations={bloodraven.shipstream.io/planned-failover: c}; spec.image=mysql:9.7.2 | ^c a b d r ^a c =a ?plan
          status.sites.4.DOWN; => -spec.sites.0.resources               | ^b a !update-stalled =b
          metadata.deletionTimestamp="2027-01-15T11:00:00Z"; --target-image 9.7.2 | !no-active-site
          metadata.generation=4; status.observedGeneration=3; --target-image 9.7.2 | b c d r ^b a =b ?rollout-in-progress ?plan
          """)
  void theCourseOfAnOperation(String script, String expected) {
    Scenario.expect(
        "sites a b c d r; on a;" + script.replace("COOLING", COOLING).replace("DOWN", DOWN),
        run -> UpdatesTest.outline(run.offline()),
        expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          sites a b c; on a; --what-if drain n a b | Fail over first, as --what-if failover=c
          sites a b c; on a; BROKEN; --what-if drain n a | Fail over first, as --what-if failover=c
          sites a b; on a; BROKEN; --what-if drain n a | Repair the standby and fail over first
          """)
  void theRemedyForADrainNamesASiteThatStaysAndCanBePromoted(String script, String remedy) {
    GroupResult report =
        new Scenario(Generation.V1_8)
            .then(script.replace("BROKEN", "status.sites.1.replication=Broken"))
            .offline();

    assertThat(report.findings())
        .map(PlacedFinding::finding)
        .filteredOn(finding -> finding.rule() == Rule.DRAIN_FORCES_FAILOVER)
        .singleElement()
        .satisfies(finding -> assertThat(finding.remedy()).startsWith(remedy));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --what-if drain n iad pdx reader | BUDGET_BLOCKS_DRAIN | true
          --what-if drain n iad pdx        | BUDGET_BLOCKS_DRAIN | false
          => spec.encryptionAtRest={enabled: true, existingData: LeavePlaintext} | SECOND_ROLLOUT | true
          --target-image 9.7.2             | SECOND_ROLLOUT      | false
          """)
  void whatTheStepsDoNotShowIsExpected(String script, Effect.Plain effect, boolean expected) {
    Plan plan =
        new Scenario(Generation.V1_8).then("on iad;" + script).offline().plan().orElseThrow();

    assertThat(plan.effects().contains(effect)).isEqualTo(expected);
  }

  @Test
  void aLeaseDefersAFailoverWhateverThePolicy() {
    Scenario.expect(
        "Lease/bloodraven-deploy-ledger-failover-hold-1; --what-if failover pdx",
        run -> UpdatesTest.outline(run.live()),
        "^pdx !deployment-lease =pdx");
  }

  @ParameterizedTest
  @CsvSource({"9.7.2, upgrade", "8.4.6, restart", "9.7.0, restart", "9.7, upgrade"})
  void aDowngradeIsNotCalledAnUpgrade(String target, String verb) {
    Plan plan =
        new Scenario(Generation.V1_8)
            .then("spec.image=mysql:9.7.1; --target-image " + target)
            .offline()
            .plan()
            .orElseThrow();

    assertThat(new PlanWords(plan).steps().get(0)).startsWith(verb + " standby");
  }

  @Test
  void aDeletionNamesWhatGoesAndHasNoWayBack() {
    GroupResult report = new Scenario(Generation.V1_8).then("--what-if delete").offline();

    assertThat(report.changeClass()).contains(ChangeClass.DESTRUCTIVE);
    assertThat(report.change().orElseThrow().fields())
        .map(field -> field.path().toString())
        .contains(
            "persistentvolumeclaim/mysql-ledger-reader-data", "dnsendpoint/bloodraven-ledger");
    assertThat(report.prediction().rollback().orElseThrow()).isInstanceOf(Rollback.Restore.class);
  }

  @Test
  void eachOperationHasItsOwnDigest() {
    var terms = GateTerms.of(Optional.empty());
    assertThat(
            Stream.of(
                    "=>",
                    "--what-if failover pdx",
                    "--what-if failover iad",
                    "--what-if rotate ledger-app",
                    "--what-if rotate ledger-tls",
                    "--what-if delete")
                .map(script -> new Scenario(Generation.V1_8).then(script).gated(terms).offline())
                .map(report -> report.gate().orElseThrow().changeDigest()))
        .doesNotHaveDuplicates();
  }

  @Test
  void theCommandOfAFailoverIsSafeInAShell() {
    assertThat(
            RequestWords.failoverCommand(
                new ObjectId("db", "it's"), Optional.of(new ClusterOrigin("prod eu", "")), "pdx"))
        .isEqualTo(
            "kubectl --context 'prod eu' -n db annotate mysqlfailovergroup 'it'\\''s'"
                + " bloodraven.shipstream.io/planned-failover=pdx");
  }
}
