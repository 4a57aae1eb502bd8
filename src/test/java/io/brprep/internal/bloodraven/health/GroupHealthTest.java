package io.brprep.internal.bloodraven.health;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import io.brprep.internal.assess.PlacedFinding;
import io.brprep.internal.assess.gate.Condition;
import io.brprep.internal.assess.gate.Gates;
import io.brprep.internal.assess.result.GroupResult;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.core.Finding;
import io.brprep.internal.core.Resources;
import io.brprep.internal.core.Words;
import io.brprep.testing.Scenario;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class GroupHealthTest {
  private static final String RUNNING = "on iad; running; ";
  private static final String DOWN = "status.sites.1.state=<unreachable,Unreachable>; ";
  private static final String NOT_READY = "Pod/pdx status.conditions=[]; ";
  private static final String DIVERGENT =
      "status.sites.1.recoveryState=RecoveryBlocked; status.sites.1.divergentTransactionCount=17;"
          + " status.sites.1.divergentGtid='3e11fa47-71ca:101-117'";

  /** A row of states.txt. */
  record State(String script, String expected) {}

  static Stream<State> states() {
    return Resources.text(GroupHealthTest.class, "states.txt")
        .lines()
        .filter(line -> !line.isBlank() && !line.startsWith("#"))
        .map(line -> Splitter.on(" | ").splitToList(line))
        .map(
            columns ->
                new State(
                    columns.get(0).replaceFirst("^(1\\.[68]:)?", "$1" + RUNNING), columns.get(1)));
  }

  @ParameterizedTest
  @MethodSource
  void states(State row) {
    Scenario.expect(
        row.script(),
        run -> {
          GroupResult result = run.gated(Gates.terms("")).live();
          Condition health =
              result.gate().orElseThrow().conditions().stream()
                  .filter(each -> each.id() == Condition.Id.HEALTH)
                  .findFirst()
                  .orElseThrow();
          return Words.id(health.answer().state()) + " " + Scenario.findings(result);
        },
        row.expected());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          Pod/pdx status.containerStatuses=[{name: mysql, restartCount: 9, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {reason: OOMKilled, exitCode: 137}}}] | container mysql killed for memory (OOMKilled, 9 restart(s))
          Pod/pdx status.initContainerStatuses=[{name: init, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 1}}}] | crashing container, init (CrashLoopBackOff, exit code 1)
          Pod/pdx status.containerStatuses=[{name: mysql, state: {waiting: {reason: ImagePullBackOff, message: no such tag}}}] | cannot start its container mysql (ImagePullBackOff: no such tag)
          Pod/pdx -spec.nodeName; Pod/pdx status={phase: Pending, conditions: [{type: PodScheduled, status: 'False', message: 0/3 nodes}]} | is Pending, as no node takes it (0/3 nodes)
          Pod/pdx metadata.deletionTimestamp='2027-01-15T11:59:00Z' | pod pdx is terminating
          Node/pdx-2 like pdx-1; Node/pdx-1 status.conditions=[] | node pdx-1 is not Ready
          Node/pdx-1 status.conditions=[] | every node in zone us-west-2a is down
          -Pod/pdx; Deployment/pdx status.conditions=[{type: ReplicaFailure, status: 'True', message: exceeded quota}] | it has no pod (exceeded quota)
          hide Pod | its pod would tell why
          """)
  void whyASiteIsUnreachable(String damage, String evidence) {
    assertThat(findings(DOWN + NOT_READY + damage, "site-unreachable"))
        .allSatisfy(
            finding -> assertThat(finding.message()).startsWith("site pdx").contains(evidence));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          operator-not-running  | Lease/bloodraven.shipstream.io spec.renewTime='2027-01-15T11:00:00Z'  | ran out at 2027-01-15T11:00:15Z | -n bloodraven describe
          split-brain           | status.sites.1.state=<writable,Writable>; status.sites.1.gtidExecuted='a:7' | iad and pdx (a:7)         | exec deployment/mysql-ledger-pdx
          no-primary            | status.sites.0.state=<unreachable,Unreachable>                        | iad is unreachable              | get pods
          failover-disabled     | status.plannedFailoverHold={runID: run-41, ambiguousSites: [pdx]}     | run-41 left a hold (pdx may     | acknowledge-planned-failover-hold=run-41
          keyring-at-risk       | status.encryptionAtRest.sites=[{name: pdx, phase: Failed, message: gone}] | site pdx                    | --container=sidecar
          bootstrap-failed      | status.conditions.1={type: Degraded, status: 'True', reason: BootstrapFailed, message: 'pdx: disk full'} | disk full | reclone-site=pdx:confirm=ledger
          restore-failed        | status.restoreInPlace={phase: Failed, jobName: load, message: bad dump} | bad dump                      | logs job/load
          storage-growth-failed | status.storage.sites=[{name: pdx, phase: Failed, capacity: 100Gi}]    | it has 100Gi                    | persistentvolumeclaim/mysql-ledger-pdx-data
          dns-not-published     | DNSEndpoint/bloodraven-ledger spec.endpoints.0.targets=[203.0.113.22] | the address of pdx              | dnsendpoint/bloodraven-ledger
          group-degraded        | status.conditions.1={type: Degraded, status: 'True', reason: Novel, message: odd} | (Novel): odd        | describe mysqlfailovergroup/ledger
          rollout-pending       | spec.image=mysql:9.7.2                                                | sites iad, pdx, reader do not run the stored spec: image is mysql:9.7 in the pod | describe
          """)
  void eachCauseHasItsEvidenceAndACommandForThisCluster(
      String id, String damage, String evidence, String command) {
    for (Finding finding : findings(damage, id)) {
      assertThat(finding.message()).contains(evidence);
      assertThat(finding.next())
          .anySatisfy(step -> assertThat(step).contains("kubectl --context test ", command));
    }
  }

  @Test
  void aDivergentSitesRowsAreSavedBeforeTheStepThatSaysItDestroysThem() {
    for (Finding finding : findings(DIVERGENT, "site-divergent")) {
      List<String> steps = finding.next();

      assertThat(finding.message())
          .contains("17 transactions", "3e11fa47-71ca:101-117", "still replicates");
      assertThat(steps.get(1)).contains("mysqlbinlog", "--include-gtids=3e11fa47-71ca:101-117");
      assertThat(steps.subList(0, steps.size() - 1)).noneMatch(step -> step.contains("reclone"));
      assertThat(steps.get(steps.size() - 1)).contains("destroys", "reclone-site=pdx:");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        DIVERGENT,
        "status.conditions.1={type: Degraded, status: 'True', reason: BootstrapFailed, message:"
            + " pdx}"
      })
  void theRecloneThatItOffersIsOneThatTheOperatorTakes(String damage) {
    for (Generation generation : Generation.values()) {
      List<String> steps =
          new Scenario(generation).then(RUNNING + damage).live().findings().get(0).finding().next();
      String request = Iterables.getLast(steps, "").replaceFirst(".*reclone-site=", "");
      Scenario asked =
          new Scenario(generation)
              .then(
                  RUNNING
                      + damage
                      + "; => metadata.annotations={bloodraven.shipstream.io/reclone-site: '"
                      + request
                      + "'}");

      assertThat(Scenario.findings(asked.live()))
          .contains("request-in-manifest")
          .doesNotContain("request-refused");
    }
  }

  @Test
  void aDormantEditIsNamedWithoutItsValues() {
    String edit =
        "spec.extraContainers=[{name: exporter, image: exporter:1.0, env: [{name: DSN, value:"
            + " hunter2}]}]";

    assertThat(findings(edit + "; --target-image 9.7.2", "dormant-edit-pending"))
        .allSatisfy(
            finding ->
                assertThat(finding.toString())
                    .contains("extraContainers[exporter]")
                    .doesNotContain("hunter2"));
  }

  @Test
  void whatTheServerAndAWebhookMakeOfAnExtraContainerIsNoDormantEdit() {
    Scenario.expect(
        "spec.extraContainers=[{name: exporter, image: exporter:1.0, tty: false, env: [{name: A,"
            + " value: b}], resources: {limits: {cpu: 0.5}}}];"
            + RUNNING
            + "-Deployment/iad; -Deployment/pdx; -Deployment/reader;"
            + Stream.of("iad", "pdx", "reader")
                .map(
                    site ->
                        "Pod/"
                            + site
                            + " spec.containers.2={name: exporter, image:"
                            + " mirror.example.com/exporter:1.0, env: [{name: REGION, value: x},"
                            + " {name: A, value: b}], resources: {limits: {cpu: 500m}}};")
                .collect(joining())
            + "--target-image 9.7.2",
        run -> Scenario.findings(run.live()),
        "none");
  }

  /** The finding of this id in each generation. */
  private static List<Finding> findings(String damage, String id) {
    return Scenario.each(RUNNING + damage)
        .map(
            run ->
                run.live().findings().stream()
                    .map(PlacedFinding::finding)
                    .filter(found -> found.rule().id().equals(id))
                    .findFirst()
                    .orElseThrow())
        .toList();
  }
}
