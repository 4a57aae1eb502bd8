package io.brprep.internal.kubernetes.podadmission;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.core.Fact;
import io.brprep.internal.document.Cursor;
import io.brprep.testing.TestCluster;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Compares the verdict on random pods in random namespaces with the real server's dry run. */
class PodAdmissionIT {
  private static final int SEEDS = Integer.getInteger("admission.seeds", 90);
  private static final int PODS_IN_A_NAMESPACE = 8;
  private static final int MOST_RETRIES = 50;
  private static final String JSON = "application/json";
  private static final String ADMITTED = "admitted";

  private final TestCluster server = TestCluster.shared();
  private final int minorVersion = server.get("/version").body().path("minor").asInt();
  private final Map<String, Integer> outcomes = new TreeMap<>();

  @Test
  @Timeout(value = 20, unit = MINUTES)
  void aPodIsRefusedExactlyWhenTheServerRefusesIt() {
    for (String name : RandomPod.PRIORITY_CLASSES) {
      server.create(
          "/apis/scheduling.k8s.io/v1/priorityclasses",
          Dice.yaml("{metadata: {name: %s}, value: 1}".formatted(name)));
    }
    server.create(
        "/apis/node.k8s.io/v1/runtimeclasses",
        Dice.yaml(
            "{metadata: {name: admission-sandbox}, handler: sandbox, overhead: {podFixed: {cpu:"
                + " 500m, memory: 512Mi}}}"));
    // Admission reads from caches, so each step is taken in every namespace before the next.
    List<Scene> scenes = IntStream.range(0, SEEDS).mapToObj(Scene::new).toList();
    scenes.forEach(Scene::runAnOldPod);
    scenes.forEach(Scene::readAndFreeTheQuotas);
    scenes.forEach(Scene::compare);

    System.out.println("Pods by outcome: " + outcomes);
    assertThat(outcomes).containsKeys(ADMITTED, "OutOfRange", "Unsized", "OverQuota", "Insecure");
    assertThat(outcomes.getOrDefault("unknown", 0)).isLessThan(SEEDS * PODS_IN_A_NAMESPACE / 20);
  }

  /** One namespace, in which new pods take the place of an old one. */
  private final class Scene {
    private final int seed;
    private final String path;
    private final RandomPod pods;
    private final SecurityLevel level;
    private final List<LimitRange> ranges = new ArrayList<>();
    private final Map<String, JsonNode> statusWithoutOldPod = new TreeMap<>();
    private final List<ResourceQuota> quotas = new ArrayList<>();
    private final List<PodSpec> leaving = new ArrayList<>();

    Scene(int seed) {
      this.seed = seed;
      var dice = new Dice(seed);
      var random = new RandomNamespace(dice);
      pods = new RandomPod(dice);
      path = "/api/v1/namespaces/admission-" + seed;
      // Most namespaces have one kind of rule, so that no refusal hides another's mistake.
      int kind = seed % 3;
      level =
          SecurityLevel.from(
              server.create(
                  "/api/v1/namespaces",
                  random.namespace("admission-" + seed, kind == 0 || dice.oneIn(8))));
      for (int i = kind == 1 || dice.oneIn(4) ? 1 + dice.below(5) / 4 : 0; i > 0; i--) {
        ranges.add(
            LimitRange.from(server.create(path + "/limitranges", random.limitRange("range-" + i))));
      }
      for (int i = kind == 2 || dice.oneIn(8) ? 1 + dice.below(2) : 0; i > 0; i--) {
        ObjectNode quota = random.quota("quota-" + i);
        server.create(path + "/resourcequotas", quota);
        server.setStatus(path + "/resourcequotas/quota-" + i, quota.path("status"));
        statusWithoutOldPod.put(path + "/resourcequotas/quota-" + i, quota.path("status"));
      }
    }

    /** The server itself charges the pod to the quotas, if it admits it. */
    void runAnOldPod() {
      for (int tries = 0;
          tries < 3 && leaving.isEmpty() && !statusWithoutOldPod.isEmpty();
          tries++) {
        TestCluster.Response answer = server.call("POST", path + "/pods", pods.next("old"), JSON);
        if (answer.status() == 201) {
          leaving.add(PodSpecReader.pod(Cursor.at(answer.body())));
        }
      }
    }

    /** brprep sees the quotas with the old pod, and the server as they are once it has left. */
    void readAndFreeTheQuotas() {
      statusWithoutOldPod.forEach(
          (quota, status) -> {
            quotas.add(ResourceQuota.from(server.get(quota).body()));
            server.setStatus(quota, status);
          });
    }

    void compare() {
      var rules =
          new NamespaceRules(
              Fact.known(ranges),
              Fact.known(quotas),
              Fact.known(level),
              () -> Fact.known(minorVersion));
      for (int i = 0; i < PODS_IN_A_NAMESPACE; i++) {
        ObjectNode pod = pods.next("next");
        Verdict verdict =
            rules
                .judge(
                    List.of(
                        new NamespaceRules.Replacement(leaving, PodSpecReader.pod(Cursor.at(pod)))))
                .get(0);
        if (!verdict.isRefused() && !verdict.doubts().isEmpty()) {
          outcomes.merge("unknown", 1, Integer::sum);
          continue;
        }
        List<String> expected =
            verdict.isRefused()
                ? verdict.refusals().stream()
                    .map(refusal -> refusal.getClass().getSimpleName())
                    .toList()
                : List.of(ADMITTED);
        String message = dryRun(pod);
        for (int retry = 0; retry < MOST_RETRIES && !expected.contains(outcome(message)); retry++) {
          LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
          message = dryRun(pod);
        }
        assertThat(outcome(message))
            .as("seed %s: %s%n%s%n%s%n%s", seed, message, verdict, pod, rules)
            .isIn(expected);
        outcomes.merge(outcome(message), 1, Integer::sum);
      }
    }

    private String dryRun(JsonNode pod) {
      TestCluster.Response answer =
          server.call("POST", path + "/pods?dryRun=All&fieldValidation=Strict", pod, JSON);
      return answer.status() == 201 ? ADMITTED : answer.body().path("message").asText();
    }
  }

  /** The type of {@link Refusal} that a message of the server stands for. */
  private static String outcome(String message) {
    if (message.matches(".*(usage per|ratio per|must be less than or equal to \\S+ limit).*")) {
      return "OutOfRange";
    }
    if (message.contains("must specify")) {
      return "Unsized";
    }
    if (message.contains("exceeded quota")) {
      return "OverQuota";
    }
    return message.contains("violates PodSecurity") ? "Insecure" : message;
  }
}
