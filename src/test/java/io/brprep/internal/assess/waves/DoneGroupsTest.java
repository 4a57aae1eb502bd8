package io.brprep.internal.assess.waves;

import static org.assertj.core.api.Assertions.assertThat;

import io.brprep.internal.assess.result.Fleet;
import io.brprep.internal.assess.result.Report;
import io.brprep.testing.Scenario;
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

  private static String place(Scenario run) {
    Report report = run.inWaves();
    assertThat(report.errors()).isEmpty();
    Fleet fleet = report.fleet().orElseThrow();
    return fleet.done().isEmpty()
        ? Scenario.line(fleet.held().stream().flatMap(held -> held.reasons().stream()))
        : "done";
  }
}
