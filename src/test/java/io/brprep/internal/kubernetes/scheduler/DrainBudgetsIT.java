package io.brprep.internal.kubernetes.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.kubernetes.objects.Budget;
import io.brprep.internal.kubernetes.objects.Pod;
import io.brprep.internal.kubernetes.objects.decode.Workloads;
import io.brprep.testing.Sample;
import io.brprep.testing.TestCluster;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Asks the real API server, by a dry run, to evict each kind of pod under each kind of budget. */
class DrainBudgetsIT {
  private static final String BUDGET =
      """
      metadata: {name: %s}
      spec: {minAvailable: 1, %s}
      status: {observedGeneration: %d, disruptionsAllowed: %d, currentHealthy: %d, desiredHealthy: 1}
      """;
  private static final String ITS = "selector: {matchLabels: {app: web}}";
  private static final String OPEN = BUDGET.formatted("open", ITS, 1, 1, 2);
  private static final List<List<String>> BUDGETS =
      List.of(
          List.of(OPEN),
          List.of(BUDGET.formatted("just-met", ITS, 1, 0, 1)),
          List.of(BUDGET.formatted("missed", ITS, 1, 0, 0)),
          List.of(BUDGET.formatted("stale", ITS, 0, 1, 2)),
          List.of(
              BUDGET.formatted(
                  "lenient", ITS + ", unhealthyPodEvictionPolicy: AlwaysAllow", 1, 0, 0)),
          List.of(BUDGET.formatted("everyone", "selector: {}", 1, 0, 0)),
          List.of(BUDGET.formatted("nobody", "", 1, 0, 0)),
          List.of(OPEN, BUDGET.formatted("second", ITS, 1, 1, 2)),
          List.of(OPEN, BUDGET.formatted("other", "selector: {matchLabels: {app: api}}", 1, 0, 0)));
  private static final Map<String, String> STATUSES =
      Map.of(
          "pending", "{phase: Pending}",
          "unready", "{phase: Running}",
          "ready", "{phase: Running, conditions: [{type: Ready, status: 'True'}]}");
  private static final String POD =
      """
      metadata: {name: %s, labels: {app: web}}
      spec: {nodeName: drained, containers: [{name: app, image: app}]}
      """;

  private final TestCluster server = TestCluster.shared();

  @Test
  void aPodIsHeldExactlyWhereTheServerRefusesItsEviction() {
    Set<Boolean> answers = new HashSet<>();
    for (int index = 0; index < BUDGETS.size(); index++) {
      String namespace = "drain-budgets-" + index;
      server.create("/api/v1/namespaces", Map.of("metadata", Map.of("name", namespace)));
      List<Budget> budgets =
          BUDGETS.get(index).stream().map(each -> budget(namespace, each)).toList();
      STATUSES.forEach(
          (name, status) -> {
            String pods = "/api/v1/namespaces/" + namespace + "/pods";
            server.create(pods, Sample.yaml(POD.formatted(name)));
            JsonNode stored = server.setStatus(pods + "/" + name, Sample.yaml(status));
            List<Pod> pod = List.of(new Workloads().pod(stored).orElseThrow());

            boolean evicts = evicts(pods, name);
            answers.add(evicts);
            assertThat(DrainBudgets.blocks(pod, Map.of(namespace, budgets), any -> false).isEmpty())
                .as("a %s pod under %s", name, budgets)
                .isEqualTo(evicts);
          });
    }
    assertThat(answers).hasSize(2);
  }

  private Budget budget(String namespace, String yaml) {
    JsonNode budget = Sample.yaml(yaml);
    String path = "/apis/policy/v1/namespaces/" + namespace + "/poddisruptionbudgets";
    String name = server.create(path, budget).at("/metadata/name").asText();
    return Workloads.budget(server.setStatus(path + "/" + name, budget.get("status")));
  }

  private boolean evicts(String pods, String name) {
    Object eviction =
        Map.of("apiVersion", "policy/v1", "kind", "Eviction", "metadata", Map.of("name", name));
    String path = pods + "/" + name + "/eviction?dryRun=All";
    int status = server.call("POST", path, eviction, "application/json").status();
    assertThat(status).isIn(201, 429, 500);
    return status == 201;
  }
}
