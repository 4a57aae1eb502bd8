package io.brprep.internal.assess.waves;

import static org.assertj.core.api.Assertions.assertThat;

import io.brprep.internal.assess.evidence.GateTerms;
import io.brprep.internal.assess.result.Fleet;
import io.brprep.internal.assess.result.Report;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.testing.Scenario;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The stored spec is the wanted one in every case, so only the group's state decides. */
class DoneGroupsTest {
  private static final String RUNNING = "on iad; running; ";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          # damage | done, or what holds the group
          spec.dns.hostname=ledger.db.example.com                                    | done
          status.<lastFailover,lastFailover.time>='2027-01-15T11:59:00Z'             | done
          status.conditions.1={type: Degraded, status: 'True', reason: ReplicationLagging} | done
          status.sites.1.<replicating,replication>=<false,Broken>                    | group-unhealthy
          status.sites.1.recoveryState=RecoveryBlocked                               | site-divergent
          Lease/bloodraven.shipstream.io spec.renewTime='2027-01-15T11:00:00Z'       | operator-not-running
          status.storage.sites=[{name: pdx, phase: Expanding}]                       | operation-in-progress
          status.storage.sites=[{name: pdx, phase: Failed}]                          | storage-growth-failed
          status.encryptionAtRest.sites=[{name: pdx, phase: Escrowed}]               | operation-in-progress
          status.restoreInPlace.phase=Restoring                                      | operation-in-progress
          -spec.backup; spec.encryptionAtRest.enabled=true; status.conditions.1={type: EncryptionAtRestReady, status: 'False', reason: AdoptionRefused} | group-unhealthy
          hide DNSEndpoint                                                           | dns-not-published
          """)
  void aGroupIsDoneOnlyOnceItIsAtRestAgain(String damage, String expected) {
    Scenario.expect(RUNNING + damage + "; --target-image 9.7", DoneGroupsTest::place, expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --what-if failover iad                                                                      | done
          --what-if failover iad; DNSEndpoint/bloodraven-ledger spec.endpoints.0.targets=[203.0.113.22] | dns-not-published
          --what-if drain pdx-1 pdx                                                                   | done
          --what-if drain pdx-1 pdx; status.encryptionAtRest.sites=[{name: pdx, phase: Failed}]       | keyring-at-risk
          => metadata.annotations={kustomize.toolkit.fluxcd.io/reconcile: disabled}; spec.image=mysql:9.7.2 | change-ignored
          """)
  void theSameHoldsForAnOperationOrAFile(String script, String expected) {
    Scenario.expect(RUNNING + script, DoneGroupsTest::place, expected);
  }

  @ParameterizedTest
  @CsvSource({"MYSQL_REPLICATION_USER, done", "MYSQL_OTHER, health"})
  void anOlderPodMayStillWaitIfNoUpdateCanStart(String key, String expected) {
    Scenario.expect(
        "1.6: -spec.credentials; spec.secretName=dsn; Secret/dsn data={dsn: YQ==, MYSQL_REPLICATION_PASSWORD: YQ==, %s: YQ==}; "
                .formatted(key)
            + RUNNING
            + "Pod/iad metadata.creationTimestamp='2027-01-01T00:00:00Z';"
            + " metadata.managedFields=[{time: '2027-01-02T00:00:00Z', fieldsV1: {'f:spec': {}}}];"
            + " --target-image 9.7",
        run -> place(run).endsWith("done") ? "done" : "health",
        expected);
  }

  @Test
  void evidenceForAnEditIsNoneForARequestOrASecretBesideIt() {
    String edit = RUNNING + "=> spec.failoverCooldown=10m";
    Stream<String> changes =
        Stream.of(
            edit,
            edit + "; metadata.annotations={bloodraven.shipstream.io/planned-failover: pdx}",
            edit
                + "; beside {apiVersion: v1, kind: Secret, metadata: {name: ledger-app, namespace:"
                + " ledger-db}, stringData: {username: a, password: b}}");

    assertThat(
            changes.map(
                script ->
                    new Scenario(Generation.V1_8)
                        .then(script)
                        .gated(GateTerms.of(Optional.empty()))
                        .inWaves()
                        .gate()
                        .orElseThrow()
                        .changeDigest()))
        .doesNotHaveDuplicates();
  }

  private static String place(Scenario run) {
    Report report = run.inWaves();
    assertThat(report.errors()).isEmpty();
    Fleet fleet = report.fleet().orElseThrow();
    return fleet.done().isEmpty()
        ? Scenario.line(fleet.held().stream().flatMap(held -> held.reasons().stream()))
        : "done";
  }
}
