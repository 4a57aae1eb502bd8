package io.brprep.internal.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.testing.Command;
import io.brprep.testing.PlayedOperator;
import io.brprep.testing.Tenant;
import io.brprep.testing.TestCluster;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** {@code --what-if} and {@code --watch} as a user runs them, on a real API server. */
@Timeout(120)
class OperationsIT {
  private static final String SETTING = "{mysqlConf: {max_connections: '900'}}";

  private final Tenant tenant = new Tenant(good -> good);
  private final PlayedOperator operator = new PlayedOperator(tenant);
  private final Command command;

  OperationsIT(@TempDir Path folder) {
    command =
        Command.in(folder)
            .withEnvironment(
                Map.of("KUBECONFIG", Tenant.cluster().kubeconfig(TestCluster.ADMIN).toString()));
  }

  @Test
  void aPipelinePlansAppliesAndThenWatches() {
    String plan = savedPlan();
    operator.store(SETTING);
    operator.restart("iad");

    Command.Result midway = command.run("--watch", "--plan", plan, "--timeout", "3s", "-o", "json");
    assertThat(midway.exitCode()).isEqualTo(3);
    assertThat(midway.json().at("/groups/0/watch/outcome").asText()).isEqualTo("timed-out");
    assertThat(midway.json().at("/groups/0/watch/steps").findValuesAsText("state"))
        .containsExactly("done", "pending", "pending", "pending");

    CompletableFuture<Command.Result> watch =
        CompletableFuture.supplyAsync(() -> command.run("--watch", "--plan", plan));
    operator.roll();
    assertThat(watch.join().exitCode()).as("%s", watch.join()).isZero();
    assertThat(watch.join().lines())
        .last()
        .asString()
        .matches("watch: finished .* active site iad");
    assertThat(command.run("--watch", "--plan", plan, "-o", "markdown").out())
        .contains("## Close-out");
  }

  @Test
  void aPlanOfAnotherClusterOrGroupIsAnError() throws IOException {
    String saved = Files.readString(command.directory().resolve(savedPlan()));
    assertThat(saved).doesNotContain(Tenant.SECRET_VALUE);

    for (String foreign :
        List.of(
            saved.replace("https://127.0.0.1", "https://elsewhere"),
            saved.replace("\"uid\": \"", "\"uid\": \"x"))) {
      Command.Result result =
          command.run("--watch", "--plan", command.save("foreign.json", foreign));

      assertThat(result.exitCode()).isEqualTo(2);
      assertThat(result.err()).contains("was made for another");
    }
  }

  @Test
  void aSavedPlanHasDeviatedIfItsGroupIsGone() {
    String plan = savedPlan();
    operator.deleteGroup();

    Command.Result result = command.run("--watch", "--plan", plan, "-o", "json");

    assertThat(result.exitCode()).isEqualTo(3);
    assertThat(result.json().at("/groups/0/watch/outcome").asText()).isEqualTo("deviated");
    assertThat(result.json().at("/groups/0/watch/activeSite").isNull()).isTrue();
    assertThat(result.json().at("/groups/0/unchecked/0/id").asText()).isEqualTo("stored-group");
  }

  @Test
  void aSavedCreateIsWaitedFor() {
    String file = command.save("new.json", tenant.manifest().with("metadata.name", "journal"));
    String plan = command.save("plan.json", command.run(file, "--live", "-o", "json").out());

    assertThat(command.run("--watch", "--plan", plan, "--timeout", "2s").lines())
        .noneMatch(line -> line.startsWith("SKIP"))
        .last()
        .asString()
        .startsWith("watch: timed-out")
        .contains("the change to be applied");
  }

  @Test
  void aLeaseThatHoldsTheUpdateIsNamed() {
    String plan = savedPlan();
    operator.store(SETTING);
    tenant.create(
        "/apis/coordination.k8s.io/v1/namespaces/" + tenant.namespace() + "/leases",
        "{metadata: {name: bloodraven-deploy-ledger-failover-hold-shop}}");

    assertThat(command.run("--watch", "--plan", plan, "--timeout", "3s").lines())
        .anyMatch(line -> line.startsWith("watch: held by deployment-lease"))
        .last()
        .asString()
        .contains("held by deployment-lease");
  }

  @Test
  void onATerminalTheStepsAreAChecklistThatIsDrawnAnew() {
    String plan = savedPlan();
    operator.store(SETTING);
    operator.restart("iad");
    operator.stop("reader");

    String screen = command.onTerminal("--watch", "--plan", plan, "--timeout", "2s").out();

    assertThat(screen)
        .containsSubsequence(
            "step 1/4 restart iad  [x]",
            "step 2/4 restart reader  [>] 0s",
            "step 3/4 promote iad  [ ]",
            "\033[5F",
            "step 2/4 restart reader  [>] 1s",
            "watch: timed-out")
        .doesNotContain("begun");
  }

  /** SIGTERM takes Ctrl-C's way, and unlike SIGINT it is not ignored in a background job. */
  @Test
  void aSignalEndsTheWatchWithTheStateSoFar() throws IOException {
    String plan = savedPlan();
    operator.store(SETTING);
    operator.restart("iad");
    Process watch = command.start(List.of("--watch", "--plan", plan));

    try (BufferedReader out = watch.inputReader(StandardCharsets.UTF_8)) {
      assertThat(out.lines().anyMatch(line -> line.contains("restart iad: done"))).isTrue();
      watch.toHandle().destroy();

      assertThat(out.lines().toList())
          .anyMatch(line -> line.matches("watch: interrupted .* waiting for reader .*"));
      assertThat(watch.onExit().join().exitValue()).isGreaterThan(128);
    } finally {
      watch.destroyForcibly();
    }
  }

  @Test
  void aStoredImageThatNoPodRunsIsNotFinished() {
    operator.store("{image: 'mysql:9.7.2'}");
    assertThat(onGroup("--watch", "--timeout", "2s").lines())
        .last()
        .asString()
        .startsWith("watch: timed-out");

    operator.roll();
    assertThat(onGroup("--watch").lines()).last().asString().startsWith("watch: finished");
  }

  @Test
  void aDrainOfTheFleetReportsTheGroupsOnTheNode() {
    JsonNode groups =
        command
            .run("-A", "--what-if", "drain=" + tenant.node("pdx"), "-o", "json")
            .json()
            .get("groups");

    assertThat(groups)
        .singleElement()
        .satisfies(
            group -> {
              assertThat(group.get("namespace").asText()).isEqualTo(tenant.namespace());
              assertThat(group.get("findings").findValuesAsText("id"))
                  .contains("drain-forces-failover");
              assertThat(group.at("/plan/activeSiteAfter").asText()).isEqualTo("iad");
            });
  }

  @Test
  void aDragonflyPodBlocksTheDrainOfItsOwnNodeOnly() {
    tenant.addNode(tenant.node("spare"));
    addOperatorsPod("mysql-backup", "spare");
    assertThat(drainOf("spare")).contains("no change");

    addOperatorsPod("dragonfly", "spare");
    assertThat(drainOf("spare"))
        .contains("no MySQL is on the node, but a Dragonfly pod is")
        .doesNotContain("no change", "plan: ");
    assertThat(command.run("-A", "--what-if", "drain=" + tenant.node("spare")).out())
        .contains(tenant.namespace() + "/ledger");
    assertThat(drainOf("iad")).doesNotContain("Dragonfly");

    addOperatorsPod("dragonfly", "iad");
    assertThat(drainOf("iad")).contains("expect: a Dragonfly pod on the node blocks the drain");
  }

  @Test
  void aMisspeltNameGetsTheNearest() {
    assertThat(onGroup("--what-if", "failover=ida").err()).contains("did you mean iad?");
    assertThat(onGroup("--what-if", "rotate=ledger-ap").err()).contains("did you mean ledger-app?");
    assertThat(onGroup("--what-if", "drain=" + tenant.node("pdxx")).err())
        .contains("did you mean " + tenant.node("pdx"));
  }

  @Test
  void whatLeavesNoMarkIsNotWatched() {
    Command.Result result = onGroup("--what-if", "delete", "--watch");

    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.out()).doesNotContain("watch: ");
  }

  private void addOperatorsPod(String app, String node) {
    tenant.create(
        "/api/v1/namespaces/" + tenant.namespace() + "/pods",
        """
        metadata:
          name: %1$s-%2$s
          labels:
            app.kubernetes.io/name: %1$s
            app.kubernetes.io/instance: ledger
            app.kubernetes.io/managed-by: bloodraven
            bloodraven.shipstream.io/site: iad
        spec: {nodeName: %2$s, containers: [{name: main, image: main}]}
        """
            .formatted(app, tenant.node(node)));
  }

  private String drainOf(String node) {
    return onGroup("--what-if", "drain=" + tenant.node(node)).out();
  }

  private String savedPlan() {
    String file =
        command.save(
            "edit.json", tenant.manifest().with("spec.mysqlConf.max_connections", "'900'"));
    return command.save("plan.json", command.run(file, "--live", "-o", "json").out());
  }

  private Command.Result onGroup(String... flags) {
    return command.run(
        Stream.concat(Stream.of("-n", tenant.namespace(), "ledger"), Stream.of(flags)).toList());
  }
}
