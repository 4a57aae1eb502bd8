package io.brprep.internal.assess.gate;

import io.brprep.internal.core.Words;
import io.brprep.testing.Scenario;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecentBackupTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          MysqlBackup/last status.completionTime=2027-01-14T12:00:00Z      | met
          MysqlBackup/last status.completionTime=2027-01-14T11:59:59Z      | failed
          MysqlBackup/last status.completionTime=2027-01-16T00:00:00Z      | failed
          MysqlBackup/last -status.completionTime                          | failed
          MysqlBackup/last status.phase=Running                            | failed
          MysqlBackup/last metadata.deletionTimestamp=2027-01-15T11:00:00Z | failed
          MysqlBackup/last status.conditions=[{type: Ready, status: "False"}] | failed
          MysqlBackup/last spec.failoverGroupRef.name=other                | failed
          MysqlBackup/last metadata.namespace=staging                      | failed
          hide MysqlBackup                                                 | unknown
          # A deleted namesake's
          MysqlBackup/last metadata.creationTimestamp=2026-12-31T23:59:59Z | <failed,met>
          MysqlBackup/last metadata.creationTimestamp=2027-01-01T00:00:00Z | met
          1.8: MysqlBackup/last status.failoverGroupUID=group-0            | failed
          1.8: MysqlBackup/last -status.failoverGroupUID                   | failed
          # Verified
          MysqlBackupVerification/last status.phase=Failed                 | failed
          MysqlBackupVerification/last status.backupRef.uid=backup-0       | failed
          MysqlBackupVerification/last status.backupRef.name=pruned        | failed
          hide MysqlBackupVerification                                     | unknown
          # Off-cluster, by the status and else by the profile
          MysqlBackup/last status.<storageType,artifactStorage.type>=PVC   | failed
          MysqlBackup/last status.<storageType,artifactStorage.type>=Tape  | unknown
          MysqlBackup/last -status.<storageType,artifactStorage>           | met
          MysqlBackup/last spec.profileName=removed                        | unknown
          1.8: MysqlBackup/last spec.profileName=removed; MysqlBackup/last status.artifactStorage.bucket=b | met
          1.8: MysqlBackup/last status.artifactStorage.endpointURL=http://minio | failed
          1.8: spec.backup.profiles.0.storage.s3.endpointURL=http://minio; MysqlBackup/last status.artifactStorage.bucket=example-ledger-dumps | failed
          1.8: spec.backup.profiles.0.storage.s3.endpointURL=http://minio; MysqlBackup/last status.artifactStorage.bucket=earlier | met
          # One and the same backup
          MysqlBackup/new like last; MysqlBackup/new status.completionTime=2027-01-15T11:00:00Z | met
          MysqlBackup/new like last; MysqlBackup/last status.completionTime=2027-01-10T00:00:00Z | failed
          MysqlBackup/new like last; MysqlBackup/last status.<storageType,artifactStorage.type>=PVC | failed
          """)
  void aBackupOfThisGroupMustBeRecentVerifiedAndOffCluster(String script, String state) {
    Scenario.expect(script, RecentBackupTest::state, state);
  }

  @ParameterizedTest
  @CsvSource({
    "https://s3.example.com:9000/, met",
    "https://svc.example.com, met",
    "http://minio.storage:9000, unknown",
    "http://10.96.4.7:9000, unknown",
    "http://172.31.0.1, unknown",
    "http://172.32.0.1, met",
    "http://127.0.0.1, unknown",
    "http://[fd00::7]:9000, unknown",
    "http://[::1], unknown",
    "https://[2001:db8::7], met",
    "https://203.0.113.7, met",
    "http://minio.storage.svc.corp.internal, failed",
    "http://minio:9000, failed",
    "http://minio.storage.svc:9000, failed",
    "https://Minio.storage.SVC.cluster.local./v1.0, failed",
    "http://first.last@minio, failed"
  })
  void anEndpointInsideTheClusterIsNotOffIt(String endpoint, String state) {
    Scenario.expect(
        "spec.backup.profiles.0.storage.s3.endpointURL=" + endpoint,
        RecentBackupTest::state,
        state);
  }

  @ParameterizedTest
  @CsvSource({
    "minio.storage, true, none",
    "minio.storage, false, backup:failed",
    "minio.storage, null, backup:unknown",
    "minio, true, backup:failed"
  })
  void evidenceSettlesOnlyAnEndpointThatMayBeOutside(String host, String offCluster, String unmet) {
    Scenario.expect(
        "spec.backup.profiles.0.storage.s3.endpointURL=http://" + host + "; " + Gates.UPGRADE,
        run ->
            Gates.unmet(
                Gates.attested(run, evidence -> evidence.with("backup.offCluster", offCluster))),
        unmet);
  }

  private static String state(Scenario run) {
    return Words.id(Gates.measure(Condition.Id.BACKUP, run).state());
  }
}
