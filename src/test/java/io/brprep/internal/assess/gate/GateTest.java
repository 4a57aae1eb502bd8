package io.brprep.internal.assess.gate;

import static io.brprep.internal.assess.gate.Gates.UPGRADE;
import static io.brprep.internal.assess.gate.Gates.attested;
import static io.brprep.internal.assess.gate.Gates.unmet;
import static java.util.function.UnaryOperator.identity;
import static org.assertj.core.api.Assertions.assertThat;

import io.brprep.internal.assess.evidence.EvidenceFile;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.core.Words;
import io.brprep.testing.Scenario;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class GateTest {
  @Test
  void theEvidenceOfTheFirstReleaseKeepsOpeningIt() {
    Gate gate = Gates.live(new Scenario(Generation.V1_6).then(UPGRADE), Gates.EVIDENCE);

    assertThat(gate.changeDigest())
        .isEqualTo(EvidenceFile.parse(Gates.EVIDENCE).change().orElseThrow());
    assertThat(gate.isOpen()).isTrue();
    assertThat(gate.conditions())
        .extracting(condition -> Words.id(condition.id()))
        .containsExactly(
            "communication",
            "preflight",
            "health",
            "backup",
            "etcd-snapshot",
            "rollback",
            "capacity",
            "drain-rehearsal");
    assertThat(gate.conditions())
        .allSatisfy(
            condition ->
                assertThat(condition.detail().contains("attested"))
                    .isEqualTo(condition.id().isAttested()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          communication.to=[]                             | communication:failed
          communication.to=[""]                           | communication:failed
          communication.to=on-call                        | none
          -communication.sentAt                           | communication:failed
          -rollback                                       | rollback:unknown
          rollback={testedAt: null}                       | rollback:unknown
          rollback.testedAt=2026-12-16T12:00:00Z          | none
          rollback.testedAt=2026-12-16T11:59:59Z          | rollback:failed
          communication.sentAt=2019-01-01T00:00:00Z       | communication:failed
          -rollback.reference                             | none
          drainRehearsal.rehearsedAt=2027-01-15T12:00:01Z | drain-rehearsal:failed
          etcdSnapshot.takenAt=2027-01-14T12:00:00Z       | none
          etcdSnapshot.takenAt=2027-01-14T11:59:59Z       | etcd-snapshot:failed
          etcdSnapshot.verifiedAt=2027-01-15T09:59:00Z    | etcd-snapshot:failed
          etcdSnapshot.verifiedAt=2027-01-15T13:00:00Z    | etcd-snapshot:failed
          -etcdSnapshot.verifiedAt                        | etcd-snapshot:failed
          -etcdSnapshot.offCluster                        | etcd-snapshot:failed
          etcdSnapshot={notApplicable: managed by others} | none
          etcdSnapshot={notApplicable: managed, takenAt: 2030-01-01T00:00:00Z} | etcd-snapshot:failed
          etcdSnapshot={notApplicable: no}                | etcd-snapshot:failed
          etcdSnapshot={notApplicable: " "}               | etcd-snapshot:unknown
          change=sha256:00                                | communication:failed etcd-snapshot:failed rollback:failed drain-rehearsal:failed
          -change                                         | communication:failed etcd-snapshot:failed rollback:failed drain-rehearsal:failed
          """)
  void whatIsAttested(String edit, String expected) {
    Scenario.expect(
        UPGRADE, run -> unmet(attested(run, evidence -> Scenario.edit(evidence, edit))), expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --target-image 9.7.2; spec.sites.0.resources.requests.cpu=1 | none
          --target-image 9.7.2; spec.mysqlConf.sync_binlog="0"        | preflight:failed
          --target-image 9.7.2; spec.mysqlConf.sync_binlog="0"; --ignore mysqlconf-not-durable | none
          --target-image 9.7.2; hide Secret; --ignore secret-missing  | preflight:unknown health:unknown
          --target-image sha256:ab12ab12ab12ab12ab12ab12ab12ab12ab12ab12ab12ab12ab12ab12ab12ab12                                  | preflight:unknown
          --target-image sha256:ab12ab12ab12ab12ab12ab12ab12ab12ab12ab12ab12ab12ab12ab12ab12ab12; --ignore version-downgrade; --ignore version-skips-lts | none
          --target-image 9.7.2; status={}                             | health:unknown capacity:unknown
          --target-image 9.7.2; on iad; -status.sites.1               | health:failed capacity:unknown
          => spec.failureThreshold=0; --ignore invalid-value          | preflight:failed
          => spec.tier=gold; --admission core                         | preflight:unknown capacity:unknown
          => spec.failureThreshold=0; --admission core                | preflight:unknown
          --target-image 97.2                                         | preflight:unknown
          => spec.failoverCooldown=10m; hide Pod                      | preflight:unknown health:unknown capacity:unknown
          => -spec.sites.2.resources; hide Pod                        | preflight:unknown health:unknown capacity:unknown
          => spec.failoverCooldown=10m; hide Lease                    | preflight:unknown health:unknown
          """)
  void whatIsMeasured(String script, String expected) {
    Scenario.expect(script, run -> unmet(attested(run, identity())), expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          status.sites.2.secondsBehindSource=30                        | met
          status.sites.2.secondsBehindSource=31                        | failed
          -status.sites.2.secondsBehindSource                          | <unknown,met>
          status.sites.2.state=<unreachable,Unreachable>               | failed
          status.sites.2.state=<writable,Writable>                     | failed
          status.conditions=[{type: Degraded, status: "True", reason: ReplicationLagging}] | failed
          status.updatePhase=UpdateReplica                             | failed
          status.conditions=[{type: Degraded, status: "True", reason: WorkloadSelectorMismatch}] | failed
          status.restore.phase=Failed                                  | failed
          status.rollout.phase=Rolling                                 | failed
          status.<lastFailover,lastFailover.time>=2027-01-15T11:55:01Z | failed
          status.<lastFailover,lastFailover.time>=2027-01-15T11:55:00Z | met
          status.<lastFailover,lastFailover.time>=yesterday            | unknown
          status.<lastFailover,lastFailover.time>=+999999999-12-31T23:59:59Z | unknown
          status.<lastFailover,lastFailover.time>=2027-01-01T00:00:00Z; spec.failoverCooldown=1d | unknown
          """)
  void health(String script, String state) {
    Scenario.expect(
        "on iad;" + script,
        run -> Words.id(Gates.measure(Condition.Id.HEALTH, run).state()),
        state);
  }

  @ParameterizedTest
  @CsvSource({UPGRADE, "=>", "on iad; => -spec.sites.2.resources"})
  void offlineWhatNeedsTheClusterIsUnknown(String script) {
    assertThat(Scenario.each(script))
        .allSatisfy(
            run ->
                assertThat(unmet(run.gated(Gates.terms("")).offline().gate().orElseThrow()))
                    .contains("backup:unknown", "capacity:unknown"));
  }

  @ParameterizedTest
  @EnumSource(
      names = {
        "SEALED_SECRETS",
        "EXTERNAL_SECRETS",
        "CERTIFICATES",
        "CLAIMS",
        "SERVICE_ACCOUNTS",
        "VOLUMES",
        "LIMIT_RANGES",
        "CSI_NODES",
        "JOBS",
        "DEPLOYMENTS"
      },
      mode = EnumSource.Mode.EXCLUDE)
  void hidingAKindThatItNeedsClosesIt(Resource kind) {
    assertThat(Scenario.each(UPGRADE + "; hide " + kind.kind()))
        .allSatisfy(
            run ->
                assertThat(unmet(attested(run, identity())))
                    .contains(":unknown")
                    .doesNotContain(":failed"));
  }

  @ParameterizedTest
  @EnumSource
  void hidingAnyFactNeverOpensIt(Generation generation) {
    List<String> damage =
        List.of(
            "-Secret/ledger-app",
            "-Node/reader-1",
            "-StorageClass/fast-retained",
            "-CustomResourceDefinition/dnsendpoints.externaldns.k8s.io",
            "-MysqlBackup/last",
            "-MysqlBackupVerification/last",
            "Pod/web spec.overhead.cpu=13",
            "Lease/bloodraven-deploy-ledger-failover-hold-1",
            "MysqlFailoverGroup/other spec.dns.hostname=ledger.db.example.com",
            "spec.initFromBackup.source.pvc.claimName=seed",
            "spec.dragonfly={enabled: true, snapshot: {serviceAccountName: cache}}",
            "status.sites.1.secondsBehindSource=742");
    List<String> blindness =
        Stream.concat(
                Arrays.stream(Resource.values()).map(kind -> "hide " + kind.kind()),
                Stream.of("status={}", "status={activeSite: iad}"))
            .toList();
    for (int seed = 0; seed < 4 * damage.size(); seed++) {
      var random = new Random(seed * 7919L);
      Scenario run =
          new Scenario(generation).then("on iad;" + UPGRADE).then(damage.get(seed % damage.size()));
      do {
        assertThat(attested(run, identity()).isOpen()).as("seed %d", seed).isFalse();
        run.then(blindness.get(random.nextInt(blindness.size())));
      } while (random.nextInt(4) > 0);
    }
  }
}
