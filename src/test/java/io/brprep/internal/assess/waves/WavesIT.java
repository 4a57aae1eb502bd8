package io.brprep.internal.assess.waves;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.bloodraven.release.GroupKind;
import io.brprep.internal.cli.Main;
import io.brprep.internal.core.Shell;
import io.brprep.testing.Command;
import io.brprep.testing.CondaForge;
import io.brprep.testing.Manual;
import io.brprep.testing.PlayedOperator;
import io.brprep.testing.Sample;
import io.brprep.testing.Tenant;
import io.brprep.testing.TestCluster;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Waves over groups on a real API server. Each test's groups have a label of their own. */
class WavesIT {
  private final Map<Tenant, PlayedOperator> operators = new LinkedHashMap<>();
  private final String kubeconfig = Tenant.cluster().kubeconfig(TestCluster.ADMIN).toString();
  private final Command command;

  WavesIT(@TempDir Path folder) {
    command = Command.in(folder).withEnvironment(Map.of("KUBECONFIG", kubeconfig));
  }

  @Test
  void theQuietestGroupIsTheCanaryAndTheRestKeepToTheSize() {
    Tenant busy = add("sized");
    busy.addPod("web", "pdx");
    Tenant quiet = add("sized");
    Tenant third = add("sized");
    Tenant fourth = add("sized");

    JsonNode fleet = run("sized", "--wave-size", "2", "-o", "json").json().get("fleet");

    List<List<String>> waves =
        fleet.get("waves").valueStream().map(wave -> texts(wave.get("groups"))).toList();
    assertThat(waves).extracting(List::size).containsExactly(1, 2, 1);
    assertThat(waves.get(0)).doesNotContain(name(busy));
    assertThat(waves.stream().flatMap(List::stream))
        .containsExactlyInAnyOrder(name(busy), name(quiet), name(third), name(fourth));
    assertThat(run("sized", "-o", "markdown").out())
        .containsOnlyOnce("Close-out time")
        .containsOnlyOnce("```mermaid")
        .contains(busy.namespace() + "/app ×1");
  }

  @Test
  void groupsThatTaintOneNodeMoveAndAreHeldTogether() {
    Tenant first = add("unit");
    Tenant second = add("unit", "{site: %s}".formatted(first.node("iad")));

    assertThat(run("unit", "--wave-size", "1").lines())
        .filteredOn(line -> line.startsWith("wave "))
        .singleElement()
        .asString()
        .contains(name(first), name(second), "together");

    operators.get(second).report("WaitReplica");
    Command.Result held = run("unit", "--fail-on", "blocked", "--gate");
    assertThat(held.exitCode()).isEqualTo(3);
    assertThat(held.lines())
        .filteredOn(line -> line.startsWith("held: "))
        .hasSize(2)
        .allMatch(line -> line.contains("update-running"));
    assertThat(held.out()).contains("no wave is left").doesNotContain("run: ");
  }

  @Test
  void aWaveIsMadeSmallerWhereItsPodsWouldCompeteForOneNode() {
    Tenant canary = add("tight");
    String spare = canary.node("spare");
    canary.addNode(spare);
    List<Tenant> rivals = List.of(add("tight"), add("tight"));
    for (Tenant tenant : rivals) {
      tenant.create(
          "/api/v1/namespaces/" + tenant.namespace() + "/pods",
          """
          metadata:
            name: large
            ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: app, uid: app, controller: true}]
          spec:
            nodeName: %1$s
            containers: [{name: app, image: app, resources: {requests: {cpu: "10"}}}]
            affinity:
              nodeAffinity:
                requiredDuringSchedulingIgnoredDuringExecution:
                  nodeSelectorTerms: [{matchExpressions: [{key: site, operator: In, values: [%1$s, %2$s]}]}]
          """
              .formatted(tenant.node("pdx"), spare));
    }

    JsonNode waves = run("tight", "-o", "json").json().at("/fleet/waves");

    assertThat(waves.valueStream().map(wave -> texts(wave.get("groups"))))
        .hasSize(3)
        .startsWith(List.of(name(canary)));
  }

  @Test
  @Timeout(value = 2, unit = MINUTES)
  void aLiveWatchFollowsTheFirstWaveAlone() {
    List<Tenant> both = List.of(add("watched"), add("watched"));
    String first = run("watched", "-o", "json").json().at("/fleet/waves/0/groups/0").asText();

    Command.Result result = run("watched", "--watch", "--timeout", "2s", "-o", "json");

    assertThat(result.exitCode()).isEqualTo(3);
    assertThat(result.json().get("groups"))
        .hasSameSizeAs(both)
        .allSatisfy(
            group ->
                assertThat(group.at("/watch/outcome").asText())
                    .isEqualTo(
                        first.startsWith(group.get("namespace").asText() + "/")
                            ? "timed-out"
                            : ""));
  }

  @Test
  @Timeout(value = 2, unit = MINUTES)
  void anUpgradeOfTheOperatorIsFollowedToItsEnd() {
    Tenant tenant = add("upgraded");
    addOperatorPod(tenant);
    String plan = command.save("plan.json", upgrade("upgraded").out());
    assertThat(command.run("--watch", "--plan", plan, "--timeout", "2s").out())
        .contains("watch: timed-out");

    operators.get(tenant).roll();
    editStatus(tenant, "rollout", "{phase: Complete, completedTime: '2026-06-01T00:00:00Z'}");

    Command.Result result = command.run("--watch", "--plan", plan, "--timeout", "60s");
    assertThat(result.lines()).last().asString().startsWith("watch: finished").endsWith("iad");
    assertThat(result.exitCode()).isZero();
  }

  @Test
  void theOperatorTakesUnstableAndDeferredGroupsLastAndSplitsUnits() {
    List<Tenant> byName =
        Stream.of(add("queue"), add("queue"), add("queue"))
            .sorted(Comparator.comparing(Tenant::namespace))
            .toList();
    Tenant stable = byName.get(2);
    addOperatorPod(stable);
    editStatus(byName.get(0), "sites.0.replication", "Broken");
    editStatus(byName.get(1), "rollout", "{phase: Pending, deferredTime: '2026-01-01T00:00:00Z'}");
    assertThat(upgrade("queue").json().get("groups").findValuesAsText("namespace"))
        .containsExactly(stable.namespace(), byName.get(0).namespace(), byName.get(1).namespace());

    Tenant mate = add("queue", "{site: %s}".formatted(stable.node("iad")));
    stable.create(
        "/api/v1/namespaces/" + stable.namespace() + "/pods",
        "{metadata: {name: pinned, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: app, uid: app, controller: true}]}, spec: {nodeName: %1$s, nodeSelector: {site: %1$s}, containers: [{name: app, image: app}]}}"
            .formatted(stable.node("pdx")));
    assertThat(upgrade("queue").json().findValuesAsText("message"))
        .anySatisfy(
            message -> assertThat(message).contains("splits the unit", name(stable), name(mate)));
  }

  @Test
  void aDrainThatTouchesNoGroupSaysSoAndPasses() {
    Tenant tenant = add("untouched");
    tenant.addNode(tenant.node("idle"));

    for (String format : List.of("text", "table", "markdown")) {
      Command.Result result =
          command.run("-A", "--what-if", "drain=" + tenant.node("idle"), "--waves", "-o", format);
      assertThat(result.exitCode()).isZero();
      assertThat(result.out()).containsIgnoringCase("no group has a pod on the drained nodes");
    }
  }

  private Command.Result upgrade(String tier) {
    return command.run("-A", "-l", "tier=" + tier, "--what-if", "operator=1.8.2", "-o", "json");
  }

  private static void addOperatorPod(Tenant tenant) {
    String pods = "/api/v1/namespaces/" + tenant.namespace() + "/pods";
    tenant.create(
        pods,
        "{metadata: {name: operator, labels: {app.kubernetes.io/name: bloodraven}}, spec: {nodeName: %s, containers: [{name: operator, image: 'bloodraven:1.8.1'}]}}"
            .formatted(tenant.node("reader")));
    Tenant.cluster()
        .setStatus(
            pods + "/operator",
            Sample.yaml("{phase: Running, conditions: [{type: Ready, status: 'True'}]}"));
  }

  private static void editStatus(Tenant tenant, String field, String yaml) {
    String path = tenant.collection(GroupKind.PLURAL) + "/ledger";
    var stored = new Sample(Generation.V1_8, (ObjectNode) Tenant.cluster().get(path).body());
    Tenant.cluster().setStatus(path, stored.with("status." + field, yaml).tree().get("status"));
  }

  @Test
  @Timeout(value = 5, unit = MINUTES)
  void theDocumentedLoopRunsToItsEndOnOneEvidenceFile() throws IOException, InterruptedException {
    add("gold");
    add("gold");
    String now = Instant.now().toString();
    command.save(
        "evidence.yaml",
        """
        %s
        communication: {sentAt: '%2$s', to: [on-call]}
        etcdSnapshot: {notApplicable: managed}
        rollback: {testedAt: '%2$s'}
        drainRehearsal: {rehearsedAt: '%2$s'}
        """
            .formatted(
                run("gold", "--evidence-template").lines().stream()
                    .filter(line -> line.startsWith("change:"))
                    .findFirst()
                    .orElseThrow(),
                now));

    Process loop =
        start(
            Manual.codeBlocksOf(Path.of("docs/fleet.md")).stream()
                .filter(block -> block.contains("while true"))
                .findFirst()
                .orElseThrow());
    List<Tenant> waiting = new ArrayList<>(operators.keySet());
    try {
      while (!loop.waitFor(200, MILLISECONDS)) {
        List<Tenant> patched = waiting.stream().filter(WavesIT::isPatched).toList();
        assertThat(patched).as("the groups of one wave").hasSizeLessThan(2);
        patched.forEach(tenant -> operators.get(tenant).roll());
        waiting.removeAll(patched);
      }
    } finally {
      loop.destroy();
    }

    assertThat(loop.exitValue()).as(Files.readString(command.directory().resolve("log"))).isZero();
    assertThat(waiting).isEmpty();
    assertThat(
            command
                .run("-A", "-l", "tier=gold", "--what-if", "fail-back=before.json", "--waves")
                .lines())
        .filteredOn(line -> line.startsWith("run: "))
        .singleElement()
        .asString()
        .endsWith("planned-failover=pdx");
  }

  private Process start(String script) throws IOException {
    List<String> program =
        Command.executable()
            .map(path -> List.of(path.toString()))
            .orElseGet(() -> Command.java(Main.class));
    Path plugin =
        command
            .directory()
            .resolve(
                command.save(
                    "bin/kubectl-brprep",
                    "#!/bin/sh\nexec "
                        + program.stream().map(Shell::word).collect(Collectors.joining(" "))
                        + " \"$@\"\n"));
    assertThat(plugin.toFile().setExecutable(true)).isTrue();
    var shell =
        new ProcessBuilder("sh", "-c", script)
            .directory(command.directory().toFile())
            .redirectErrorStream(true)
            .redirectOutput(command.directory().resolve("log").toFile());
    shell.environment().clear();
    shell
        .environment()
        .putAll(
            Map.of(
                "KUBECONFIG",
                kubeconfig,
                "HOME",
                command.directory().toString(),
                "PATH",
                Stream.of(
                        plugin,
                        CondaForge.kubectl(),
                        CondaForge.jq(),
                        Path.of("/bin/sh"),
                        Path.of("/usr/bin/env"))
                    .map(path -> path.getParent().toString())
                    .collect(Collectors.joining(File.pathSeparator))));
    return shell.start();
  }

  private Tenant add(String tier, String... standbyNodes) {
    var tenant =
        new Tenant(
            good -> {
              var labelled = good.with("metadata.labels", "{tier: %s}".formatted(tier));
              return standbyNodes.length == 0
                  ? labelled
                  : labelled.with("spec.sites.0.taintNodeSelector", standbyNodes[0]);
            });
    tenant.addVerifiedBackup();

    operators.put(tenant, new PlayedOperator(tenant));
    return tenant;
  }

  private Command.Result run(String tier, String... flags) {
    return command.run(
        Stream.concat(
                Stream.of("-A", "-l", "tier=" + tier, "--target-image", "9.7.2", "--waves"),
                Stream.of(flags))
            .toList());
  }

  private static boolean isPatched(Tenant tenant) {
    return Tenant.cluster()
        .get(tenant.collection(GroupKind.PLURAL) + "/ledger")
        .body()
        .at("/spec/image")
        .asText()
        .endsWith("9.7.2");
  }

  private static String name(Tenant tenant) {
    return tenant.namespace() + "/ledger";
  }

  private static List<String> texts(JsonNode list) {
    return list.valueStream().map(JsonNode::asText).toList();
  }
}
