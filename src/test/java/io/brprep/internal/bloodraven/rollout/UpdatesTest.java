package io.brprep.internal.bloodraven.rollout;

import static org.assertj.core.api.Assertions.assertThat;

import io.brprep.internal.assess.result.GroupResult;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.core.Words;
import io.brprep.testing.Scenario;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * A plan reads {@code b ^b a ~c !id =b}: restart b, promote it, restart a; c is skipped; a blocker;
 * b ends active.
 */
class UpdatesTest {
  private static final String UPGRADE = "--target-image 9.7.2";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          sites a b; on b                                                  | a ^a b =a
          sites a r b d; on a                                              | r b d ^b a =b
          sites d a b; on b                                                | d a ^a b =a
          sites r d b a                                                    | r d a ^a b =a
          sites a b c; spec.splitBrainPolicy.sitePriorities=[c]; on b      | a c ^a b =a
          sites a b c; on a; status.sites.1.secondsBehindSource=742        | b c ^b a =b
          sites a b c; on a; status.sites.1.<replicating=false,replication=Broken> | c ^c a ~b =c
          sites a b c; on a; status.sites.1.state=<unreachable,Unreachable> | c ^c a ~b =c
          sites a b c; on a; status.sites.1.sourceConvergenceState=Blocked | c ^c a ~b =c
          sites a b c; on a; -status.sites.1                               | c ^c a ~b =c
          sites a b c; on a; status.sites.1.recoveryState=RecoveryBlocked  | b c ^c a =c
          sites a b c; on a; status.sites.1.recoveryState=RecloneRequired  | b c ^c a =c
          sites a b c; on a; status.restoreReclones.pending=[b]            | b c ^c a =c
          sites a b c; on a; status.encryptionAtRest.sites=[{name: b, unsealReason: Rotation}] | b c ^c a =c
          sites a b r d; on a; -status.sites.1                             | r d ~b !no-promotable-standby =a
          sites a b; on a; status.restoreReclones.pending=[b]              | b !no-promotable-standby =a
          spec.<updateStrategy,updateStrategy.type>=Recreate; on pdx; -status.sites.0 | iad pdx reader
          """)
  void theOrderOfAnUpgrade(String script, String expected) {
    Scenario.expect(script, run -> outline(run.then(UPGRADE).offline()), expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          on iad; => -spec.sites.0.resources                  | ^pdx iad =pdx
          on pdx; => -spec.sites.0.resources                  | iad =pdx
          on iad; -status.sites.1; => -spec.sites.2.resources | reader =iad
          sites a b; on a; => sites c a b                     | b ^b a =b ?plan
          sites a b; on a; => sites a b c                     | b ^b a =b
          on iad; => metadata.annotations={bloodraven.shipstream.io/revoke-deployment-leases: all} | ?plan
          sites a b c; on a; => sites a c                     | c ^c a =c
          sites a b c; on a; => sites b c                     | !no-active-site
          sites a b c; => sites c b a                         | c b ^c a =c
          sites a b c; on a; => spec.image=mysql:9.7.2; spec.sites.1.role=<dr-only,DisasterRecovery> | b c ^c a =c
          sites a b c; on a; => spec.image=mysql:9.7.2; spec.sites.0.role=<dr-only,DisasterRecovery> | !no-active-site
          spec.<updateStrategy,updateStrategy.type>=Recreate; on iad; => -spec.sites.1.resources | pdx =iad
          """)
  void onlyADriftedActiveSiteIsHandedOff(String script, String expected) {
    Scenario.expect(script, run -> outline(run.offline()), expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Deployment ledger-db/mysql-ledger-b has another selector. | c ^c a ~b =c
          site b has another selector                               | c ^c a ~b =c
          a mismatch in mysql-ledger-c.                             | b ^b a ~c =b
          mysql-ledger-a                                            | b c ~a =a
          mysql-ledger-dragonfly                                    | b c ^b a =b ?plan
          """)
  void aWorkloadThatTheOperatorRefusesIsNeitherUpdatedNorPromoted(String message, String expected) {
    String degraded =
        "status.conditions=[{type: Degraded, status: 'True', reason: WorkloadSelectorMismatch, message: %s}]"
            .formatted(message);
    Scenario.expect(
        "1.8: sites a b c; on a;" + degraded,
        run -> outline(run.then(UPGRADE).offline()),
        expected);
  }

  @Test
  void recreateLeavesARefusedWorkloadAloneToo() {
    Scenario.expect(
        "1.8: sites a b; on a; spec.updateStrategy.type=Recreate; status.conditions=[{type:"
            + " Degraded, status: 'True', reason: WorkloadSelectorMismatch, message:"
            + " mysql-ledger-a}]",
        run -> outline(run.then(UPGRADE).offline()),
        "b ~a =a");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          status.sites.1.state=<writable,Writable>  | !no-active-site
          status.sites.0.state=<read-only,ReadOnly> | !no-active-site
          status.activeSite=elsewhere               | !no-active-site
          -status.activeSite                        | !no-active-site
          status={}                                 | pdx reader ^pdx iad !no-active-site =pdx
          status={activeSite: pdx}                  | iad reader ^iad pdx !no-active-site =iad
          1.6: -spec.credentials; spec.secretName=dsn; Secret/dsn data.dsn=eA== | !no-promotable-standby =iad
          spec.<updateStrategy,updateStrategy.type>=Recreate; status.updatePhase=Failover | iad pdx reader !update-running
          spec.<updateStrategy,updateStrategy.type>=Recreate; status.rollout.phase=Pending | iad pdx reader !operator-rollout
          hide Lease                                | pdx reader ^pdx iad =pdx ?operator-not-running ?deployment-lease
          """)
  void whatChangesTheStepsOfALiveGroup(String script, String expected) {
    Scenario.expect(withStatus(script), run -> outline(run.then(UPGRADE).live()), expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          status.updatePhase=WaitReplica        | update-running
          status.conditions=[{type: Updating, status: "True", reason: Failover}] | update-running
          status.conditions=[{type: Updating, status: <"False","True">, reason: OrderedUpdateStalled}] | update-stalled
          status.conditions=[{type: Updating, status: "False", reason: NotUpdating}] | none
          status.conditions=[{type: Bootstrapping, status: "True", reason: Cloning}] | bootstrapping
          status.conditions=[{type: Bootstrapping, status: "True", reason: Failed}] | none
          status.plannedFailover.phase=Draining | planned-failover
          status.plannedFailover.phase=Deferred | none
          status.restoreInPlace.phase=Fencing   | restore-running
          status.restoreInPlace.phase=Failed    | none
          status.plannedFailoverHold.runID="7"  | failover-hold
          status.conditions=[{type: AutomaticFailoverHeld, status: "True"}] | failover-hold
          status.rollout.phase=Pending          | operator-rollout
          status.rollout.phase=Complete         | none
          status.lastFailover=<"2027-01-15T11:59:00Z",{time: "2027-01-15T11:59:00Z"}> | none
          metadata.annotations={bloodraven.shipstream.io/revoke-deployment-leases: all} | deployment-lease
          Lease/bloodraven-deploy-ledger-failover-hold-1 spec={renewTime: "2027-01-15T11:59:00Z", leaseDurationSeconds: 120} | deployment-lease
          Lease/bloodraven-deploy-ledger-failover-hold-1 spec={renewTime: "2027-01-15T11:57:00Z", leaseDurationSeconds: 120} | none
          Lease/bloodraven-deploy-ledger-two-failover-hold-1 spec={renewTime: "2027-01-15T11:59:00Z", leaseDurationSeconds: 120} | none
          """)
  void whatHoldsARolloutAndLetsItRollLater(String script, String expected) {
    Scenario.expect(
        withStatus(script),
        run -> {
          Plan plan = run.then(UPGRADE).live().plan().orElseThrow();
          assertThat(plan.successor()).contains("pdx");
          assertThat(
                  new PlanWords(plan)
                      .expectations().stream()
                          .anyMatch(clause -> clause.contains("rolls unattended")))
              .isEqualTo(!plan.blockers().isEmpty());
          return Scenario.line(plan.blockers().stream().map(blocker -> Words.id(blocker.id())));
        },
        expected);
  }

  @ParameterizedTest
  @EnumSource
  void aPromotionSaysWhatWillBeSeen(Generation generation) {
    Plan plan = new Scenario(generation).then("on pdx;" + UPGRADE).offline().plan().orElseThrow();

    assertThat(plan.observed()).isTrue();
    assertThat(String.join("\n", new PlanWords(plan).expectations()))
        .contains(
            "writes pause",
            "connections to pdx are killed",
            "automatic failover for 5m",
            "ledger.db.example.com moves from 203.0.113.22 to 203.0.113.21",
            "TTL of 30s",
            "no fail-back: iad stays active");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          spec.<updateStrategy,updateStrategy.type>=Rolling | ?plan
          spec.sites.1.role=witness                         | pdx reader !no-promotable-standby =iad ?plan
          -spec                                             | ?plan
          """)
  void whatIsNotUnderstoodIsNotPlannedInSilence(String script, String expected) {
    Scenario.expect(script, run -> outline(run.then(UPGRADE).offline()), expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          data.dsn=eA==                    | spec.image=mysql:9.7.2 | !no-promotable-standby =iad ?plan
          data.MYSQL_REPLICATION_USER=eA== | spec.image=mysql:9.7.2 | pdx reader ^pdx iad =pdx ?plan
          data.dsn=eA==                    | spec.dns.ttl=30        | none
          """)
  void aHandoffIsInDoubtIfTheInputHidesTheReplicationUser(
      String stored, String edit, String expected) {
    Scenario.expect(
        """
        1.6: -spec.credentials; spec.secretName=dsn; Secret/dsn %s; => %s;
        beside {apiVersion: external-secrets.io/v1, kind: ExternalSecret,
                metadata: {name: dsn, namespace: ledger-db}, spec: {refreshInterval: 3h}}
        """
            .formatted(stored, edit),
        run -> outline(run.live()),
        expected);
  }

  private static String withStatus(String script) {
    return script.replaceFirst("^(1\\.[68]:)?", "$1on iad;");
  }

  static String outline(GroupResult report) {
    return Scenario.line(
        Stream.concat(
            report.plan().stream().flatMap(UpdatesTest::outline),
            report.skips().stream().map(skip -> "?" + skip.id())));
  }

  private static Stream<String> outline(Plan plan) {
    return Stream.of(
            plan.steps().stream().map(step -> (step.isPromotion() ? "^" : "") + step.site()),
            plan.skipped().stream().map(skipped -> "~" + skipped.site()),
            plan.blockers().stream().map(blocker -> "!" + Words.id(blocker.id())),
            plan.activeSiteAfter().stream().map(site -> "=" + site))
        .flatMap(Function.identity());
  }
}
