package io.brprep.internal.bloodraven.rollout;

import io.brprep.internal.assess.result.GroupResult;
import io.brprep.internal.bloodraven.change.ChangeClass;
import io.brprep.testing.Scenario;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunningStateTest {
  /** A sidecar that is not pinned waits for the operator's own upgrade. */
  private static final String QUEUED =
      "1.8: on iad; running; status.rollout.phase=Pending; Pod/operator"
          + " spec.containers.0.env=[{name: BLOODRAVEN_SIDECAR_IMAGE, value: 'sidecar:1.9.0'}];";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          # Sites that are behind restart with the change.
          spec.image=mysql:9.7.2; => spec.failoverCooldown=10m                       | draining pdx reader ^pdx iad
          spec.image=mysql:9.7.2; =>                                                 | draining pdx reader ^pdx iad
          spec.image=mysql:9.7.2; --target-image 9.7.2                               | draining pdx reader ^pdx iad
          spec.sites.0.resources.limits.memory=33Gi; => -spec.sites.2.resources      | draining reader ^pdx iad
          spec.image=mysql:9.7.2; --what-if failover pdx                             | draining ^pdx
          spec.image=mysql:9.7.2; status.updatePhase=WaitReplica; =>                 | none
          # A site that never got an edit does not restart when it is taken back.
          spec.image=mysql:9.7.2; => spec.image=mysql:9.7                            | in_place
          spec.image=mysql:9.7.2; Pod/pdx spec.containers.0.image=mysql:9.7.2; => spec.image=mysql:9.7 | draining pdx
          spec.image=mysql:9.7.2; => spec.image=registry.example.com/mysql:9.7       | draining pdx reader ^pdx iad
          spec.sites.0.resources.limits.memory=33Gi; => spec.sites.0.resources.limits.memory=32Gi | in_place
          # Dormant edits.
          spec.podLabels={team: a}; => spec.failoverCooldown=10m                     | in_place
          spec.podLabels={team: a}; => spec.<updateStrategy,updateStrategy.type>=Recreate | draining iad pdx reader
          => spec.<updateStrategy,updateStrategy.type>=Recreate                      | in_place
          # A keyring that is not safe in escrow.
          status.encryptionAtRest.sites=[{name: pdx, phase: Failed}]; --target-image 9.7.2       | destructive pdx reader ^pdx iad
          status.encryptionAtRest.sites=[{name: pdx, phase: Failed}]; => -spec.sites.2.resources | draining reader
          status.encryptionAtRest.sites=[{name: pdx, phase: Failed}]; --what-if drain pdx-1 pdx  | destructive pdx
          status.encryptionAtRest.sites=[{name: pdx, phase: Unsealed}]; --what-if drain pdx-1 pdx | destructive pdx
          status.encryptionAtRest.sites=[{name: pdx, phase: Escrowed}]; --what-if drain pdx-1 pdx | draining pdx
          # Emergency failovers.
          status.sites.1.recoveryState=RecoveryBlocked; --what-if drain iad-1 iad    | draining iad ^pdx
          status.sites.1.recoveryState=RecloneRequired; --what-if drain iad-1 iad    | draining iad
          status.restoreInPlace.phase=Restoring; --what-if drain iad-1 iad           | draining iad
          status.conditions.1={type: Bootstrapping, status: 'True', reason: Cloning}; --what-if drain iad-1 iad | draining iad
          status.conditions.1={type: Bootstrapping, status: 'True', reason: Cloning, message: cloning iad into reader}; --what-if drain iad-1 iad | draining iad ^pdx
          status.conditions.1={type: Bootstrapping, status: 'True', reason: Cloning}; status.sites.2.<replicating,replication>=<false,Broken>; --what-if drain iad-1 iad | draining iad ^pdx
          """)
  void aPlanStartsFromWhatRuns(String script, String expected) {
    Scenario.expect("on iad; running;" + script, RunningStateTest::classAndSteps, expected);
  }

  @Test
  void aCleanCandidateWinsOverADivergentOne() {
    Scenario.expect(
        "sites a b c; on a; status.sites.1.recoveryState=RecoveryBlocked; --what-if drain n a",
        run -> run.rollout().plan().orElseThrow().activeSiteAfter().orElseThrow(),
        "c");
  }

  @Test
  void noPromotionIsPromisedWhileTheOperatorIsDown() {
    Scenario.expect(
        "on iad; running; -Lease/bloodraven.shipstream.io; -Pod/operator; --what-if failover pdx",
        run -> Scenario.findings(run.live()),
        "operator-not-running ?plan");
  }

  @Test
  void aGroupInTheOperatorsQueueRestartsWholeUnlessItsSidecarIsPinned() {
    Scenario.expect(
        QUEUED + "=> -spec.sites.2.resources",
        RunningStateTest::classAndSteps,
        "draining pdx reader ^pdx iad");
    Scenario.expect(
        QUEUED
            + "spec.sidecar.image=ghcr.io/shipstream/bloodraven-sidecar:1.3.2; =>"
            + " -spec.sites.2.resources",
        RunningStateTest::classAndSteps,
        "draining reader");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          status.storage.sites.0.requestedSize=500Gi | in_place      | draining ^pdx iad
          status.storage.sites.0.requestedSize=600Gi | in_place      | in_place
          status.storage.sites.0.phase=Satisfied     | in_place      | in_place
          """)
  void aStoredRequestRestartsASiteForItsVolumeOnce(String claim, String onceDone, String expected) {
    String request = "{bloodraven.shipstream.io/storage-restart: iad/claim-1/500Gi}";
    String script =
        "1.8: on iad; running; metadata.annotations=%s; status.storage.sites=[{name: iad, phase:"
            + " FileSystemResizePending}]; %s; %s => spec.failoverCooldown=10m";

    Scenario.expect(
        script.formatted(request, claim, ""), RunningStateTest::classAndSteps, expected);
    Scenario.expect(
        script.formatted(request, claim, "Pod/iad metadata.annotations=" + request + ";"),
        RunningStateTest::classAndSteps,
        onceDone);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          mysql:8.0.40 | mysql:8.4.6 | 9.7.2 | version-skips-lts
          mysql:9.7.1  | mysql:8.4.6 | 9.7.2 | none
          mysql:9.7.1  | mysql:26.7.0 | 9.7.1 | none
          mysql:9.7.1  | mysql:8.4.6 | 8.4.7 | version-downgrade
          """)
  void versionsAreComparedFromThePods(
      String running, String stored, String target, String expected) {
    Scenario.expect(
        "spec.image=%s; on iad; running; spec.image=%s; --target-image %s"
            .formatted(running, stored, target),
        run ->
            Scenario.line(
                run.live().findings().stream()
                    .map(entry -> entry.finding().rule().id())
                    .filter(id -> id.matches("version-(skips-lts|downgrade)"))),
        expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          sites a b r; on a; --target-image 9.7.2                     | FailoverOccurred
          sites a b d; on a; --target-image 9.7.2                     | FailoverOccurred ReplicationDown
          sites a b r; on a; => -spec.sites.1.resources               | none
          sites a b d; on a; --what-if failover b                     | none
          sites a b r; on a; status.sites.1.secondsBehindSource=742; --what-if failover b | NoWritableSite
          sites a b r; on a; --what-if drain n a                      | FailoverOccurred
          sites a b c; on a; --what-if drain n a                      | FailoverOccurred
          sites a b r; on a; --what-if drain n b                      | none
          sites a b r; on a; --what-if drain n a b                    | NoWritableSite
          sites a b r; on a; status.restoreInPlace.phase=Restoring; --what-if drain n a | NoWritableSite ReplicationDown
          sites a b r; on a; spec.<updateStrategy,updateStrategy.type>=Recreate; --target-image 9.7.2 | NoWritableSite
          """)
  void theAlertsThatAPlanFires(String script, String expected) {
    Scenario.expect(
        script,
        run ->
            Scenario.line(
                run.rollout().plan().orElseThrow().alertNames().stream()
                    .map(name -> name.replaceFirst("^Bloodraven", ""))),
        expected);
  }

  private static String classAndSteps(Scenario run) {
    GroupResult result = run.live();
    return Scenario.line(
        Stream.concat(
            result.changeClass().map(ChangeClass::id).stream(),
            result.plan().stream()
                .flatMap(plan -> plan.steps().stream())
                .map(step -> (step.isPromotion() ? "^" : "") + step.site())));
  }
}
