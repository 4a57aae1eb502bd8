package io.brprep.internal.assess.gate;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.assess.result.FailThreshold;
import io.brprep.internal.assess.result.GroupResult;
import io.brprep.internal.assess.result.Objection;
import io.brprep.internal.assess.result.Report;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.bloodraven.view.ObjectReader;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.bloodraven.view.Selection;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.UnusableException;
import io.brprep.testing.Sample;
import io.brprep.testing.Scenario;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Takes a run that earns every all-clear that it can, and damages one thing at a time. The reads
 * are learnt by watching the run, and the status values by walking the status, so new ones are
 * covered without being named here. Only an exception has to be listed, with its reason.
 */
class DamagedRunTest {
  private static final String GATE = "gate";

  /** Every site restarts and the primary moves, so nearly all that brprep can read is needed. */
  private static final String UPGRADE =
      "=> spec.image=mysql:9.7.2; spec.sites.0.resources.requests.cpu=3;"
          + " spec.sites.0.resources.limits.cpu=3";

  /** Nothing changes, so this also passes every class. That rests on reading the Secret. */
  private static final String SAME_SECRET =
      "=> ; beside {apiVersion: v1, kind: Secret, metadata: {name: ledger-app, namespace:"
          + " ledger-db}, stringData: {username: unused, password: unused}}";

  private static final Set<String> CLASSES =
      Set.of("in_place", "replacement", "draining", "destructive");
  private static final Set<String> SEVERITIES = Set.of("defect", "risk", "advice");

  @ParameterizedTest
  @EnumSource
  void aReadThatFailsTakesAwayEveryAllClearThatRestsOnIt(Generation generation) {
    Map<String, Set<String>> unearned = new TreeMap<>();
    for (String change : List.of(UPGRADE, SAME_SECRET)) {
      var run = new GoodRun(generation, change);
      assertThat(run.reads).hasSizeGreaterThan(10);
      for (String read : run.reads) {
        Set<String> left = run.allClearsWithout(read);
        left.removeIf(allClear -> isHarmlessRead(read, allClear, change));
        if (!left.isEmpty()) {
          unearned.put(
              read + (change.equals(UPGRADE) ? " in an upgrade" : " with no change"), left);
        }
      }
    }
    assertThat(unearned).isEmpty();
  }

  private static boolean isHarmlessRead(String read, String allClear, String change) {
    if (read.startsWith("Pod ledger-db") && read.endsWith("instance=ledger")) {
      // It gives only the hashes for a later watch, which refuses to begin without them.
      return true;
    }
    if (read.contains("MysqlBackup")) {
      // Only the gate asks about backups.
      return !allClear.equals(GATE);
    }
    if (SEVERITIES.contains(allClear)
        && (read.startsWith("Lease ledger-db") || read.startsWith("PodDisruptionBudget"))) {
      // They give an update its blockers and the budgets that it breaks, and no finding.
      return true;
    }
    if (read.startsWith("Lease ledger-db") && change.equals(SAME_SECRET)) {
      // With nothing to roll, only the gate asks whether an application is being deployed.
      return !allClear.equals(GATE);
    }
    if (CLASSES.contains(allClear)) {
      // A class follows from the two specs, and from the stored Secrets that the input replaces.
      return !(change.equals(SAME_SECRET) && read.endsWith("Secret ledger-db/ledger-app"));
    }
    if (allClear.equals("blocked")) {
      // Beside the group's own status, only a Lease holds a rollout.
      return !(change.equals(UPGRADE) && read.contains("Lease ledger-db"));
    }
    return false;
  }

  @ParameterizedTest
  @EnumSource
  void aStatusValueThatNobodyKnowsTakesAwayEveryAllClear(Generation generation) {
    var run = new GoodRun(generation, UPGRADE);
    Map<String, Set<String>> unearned = new TreeMap<>();
    List<String> paths = textsIn(run.stored.tree().get("status"), "status").toList();
    assertThat(paths).hasSizeGreaterThan(10);
    for (String path : paths) {
      Set<String> left = run.allClearsWith(path, "Novel");
      left.removeIf(allClear -> isHarmlessValue(path, allClear));
      if (!left.isEmpty()) {
        unearned.put(path, left);
      }
    }
    assertThat(unearned).isEmpty();
  }

  private static boolean isHarmlessValue(String path, String allClear) {
    if (path.matches("status.conditions.\\d.type")) {
      // Anybody may add a condition, so one of an unknown type only keeps the gate closed.
      return !allClear.equals(GATE);
    }
    if (path.matches("status.(activeSite|sites.\\d.(name|sourceHost)|conditions.\\d.reason)")) {
      // Any word is a name. The site that is now missing makes the group unhealthy, which is a
      // risk. So is what an unknown reason could hide behind a state that is good.
      return !Set.of(GATE, "risk", "advice").contains(allClear);
    }
    if (path.matches("status.sites.\\d.divergentGtid")) {
      // Any text there is a known defect, and the plan stands.
      return !allClear.equals(GATE) && !SEVERITIES.contains(allClear);
    }
    if (path.matches("status.(storage|encryptionAtRest).sites.0.(name|desiredSize)")) {
      // These entries are optional, and the group has no encryption that would need one.
      return true;
    }
    // The cooldown does not hold an update.
    return path.startsWith("status.lastFailover") && !allClear.equals(GATE);
  }

  private static Stream<String> textsIn(JsonNode node, String path) {
    if (node.isArray()) {
      return IntStream.range(0, node.size())
          .boxed()
          .flatMap(i -> textsIn(node.get(i), path + "." + i));
    }
    if (node.isObject()) {
      return node.properties().stream()
          .flatMap(field -> textsIn(field.getValue(), path + "." + field.getKey()));
    }
    return node.isTextual() ? Stream.of(path) : Stream.empty();
  }

  /** A change to a group at rest, with full evidence. */
  private static final class GoodRun {
    private final Generation generation;
    private final String change;
    private final Sample stored;
    private final String evidence;
    private final Set<String> reads = new ConcurrentSkipListSet<>();

    GoodRun(Generation generation, String change) {
      this.generation = generation;
      this.change = change;
      this.stored = atRest(generation);
      String digest = Gates.live(scenario(stored), "").changeDigest();
      this.evidence = Gates.EVIDENCE.replaceFirst("sha256:\\w+", digest);
      Set<String> earned =
          allClears(
              scenario(stored)
                  .readingThrough(
                      store ->
                          failing(
                              store,
                              read -> {
                                reads.add(read);
                                return false;
                              })));
      assertThat(earned)
          .contains(GATE, "blocked", "unchecked", "destructive")
          .containsAll(SEVERITIES);
      if (change.equals(SAME_SECRET)) {
        assertThat(earned).containsAll(CLASSES);
      }
    }

    Set<String> allClearsWithout(String read) {
      return allClears(scenario(stored).readingThrough(store -> failing(store, read::equals)));
    }

    Set<String> allClearsWith(String path, String value) {
      return allClears(scenario(stored.with(path, value)));
    }

    private Scenario scenario(Sample group) {
      return new Scenario(generation).then(sample -> group).then(change);
    }

    /** The gate if it opens, and each value of --fail-on under which the run exits with 0. */
    private Set<String> allClears(Scenario scenario) {
      Report run;
      try {
        run = scenario.gated(Gates.terms(evidence)).liveRun();
      } catch (UnusableException e) {
        return new TreeSet<>();
      }
      if (run.outcome(List.of()) == Report.Outcome.UNUSABLE) {
        return new TreeSet<>();
      }
      GroupResult report = run.groups().get(0);
      Set<String> allClears = new TreeSet<>();
      if (report.gate().orElseThrow().isOpen()) {
        allClears.add(GATE);
      }
      List<Objection> ofGate = Objection.missedThresholds(report, List.of());
      for (FailThreshold threshold : FailThreshold.ALL) {
        if (Objection.missedThresholds(report, List.of(threshold)).equals(ofGate)
            && Objection.ownMissedThresholds(run, List.of(threshold)).isEmpty()) {
          allClears.add(threshold.word());
        }
      }
      return allClears;
    }
  }

  /** With every long operation that the generation has run once, and ended well. */
  private static Sample atRest(Generation generation) {
    Sample group =
        Sample.good(generation)
            .runningOn("iad")
            .with(
                "status.conditions",
                """
                [{type: Ready, status: "True", reason: Healthy},
                 {type: Degraded, status: "False", reason: Healthy},
                 {type: Updating, status: "False", reason: NotUpdating},
                 {type: Bootstrapping, status: "False", reason: NotBootstrapping},
                 {type: RecoveryPending, status: "False", reason: NoRecoveryPending},
                 {type: EncryptionAtRestReady, status: "True", reason: AllSitesSealed}]\
                """)
            .with("status.restore.phase", "Succeeded")
            .with("status.restoreInPlace.phase", "Succeeded")
            .with("status.plannedFailover", "{phase: Succeeded, result: {outcome: Succeeded}}")
            .with("status.updatePhase", "''")
            .with("status.encryptionAtRest.sites", "[{name: pdx, phase: Sealed, unsealReason: ''}]")
            .with("status.storage.sites", "[{name: pdx, phase: Satisfied, desiredSize: 500Gi}]")
            .with("status.dragonfly.phase", "Disabled")
            .with("status.sites.1.sourceConvergenceState", "Converged")
            .with(
                "status.sites.1.sourceHost",
                "mysql-ledger-iad-internal.ledger-db.svc.cluster.local")
            .with("status.sites.1.divergentGtid", "''")
            .with("status.sites.1.recoveryState", "''");
    return generation == Generation.V1_6
        ? group.with("status.lastFailover", "'2027-01-02T00:00:00Z'")
        : group
            .with("status.lastFailover.time", "'2027-01-02T00:00:00Z'")
            .with("status.rollout.phase", "Complete");
  }

  private static String describe(Object argument) {
    if (argument instanceof Selection selection) {
      return selection.labels() + selection.fields();
    }
    return argument instanceof Resource resource ? resource.kind() : argument.toString();
  }

  /** Takes every method that answers with a fact for a read, named by its kind and its object. */
  private static ObjectReader failing(ObjectReader store, Predicate<String> fails) {
    return (ObjectReader)
        Proxy.newProxyInstance(
            ObjectReader.class.getClassLoader(),
            new Class<?>[] {ObjectReader.class},
            (proxy, method, arguments) -> {
              if (method.getReturnType() == Fact.class) {
                String read =
                    Scenario.line(
                        Arrays.stream(arguments)
                            .filter(argument -> !(argument instanceof Function))
                            .map(DamagedRunTest::describe));
                if (fails.test(read)) {
                  return Fact.unknown(new Gap(Gap.Cause.FORBIDDEN, read, "forbidden"));
                }
              }
              return method.invoke(store, arguments);
            });
  }
}
