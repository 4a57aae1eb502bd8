package io.brprep.internal.kubernetes.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.document.Documents;
import io.brprep.internal.kubernetes.objects.Compute;
import io.brprep.internal.kubernetes.objects.ContainerSpec;
import io.brprep.internal.kubernetes.objects.Containers;
import io.brprep.internal.kubernetes.objects.decode.Workloads;
import io.brprep.internal.kubernetes.values.Quantity;
import io.brprep.testing.TestCluster;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Asks a real API server about each pairing of a request and a limit under a LimitRange. */
class LimitRangesIT {
  private static final AtomicInteger NUMBER = new AtomicInteger();
  private static final List<String> AMOUNTS = List.of("", "1", "2", "4", "5");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{type: Container, max: {cpu: 4}}",
        "{type: Container, min: {cpu: 2}}",
        "{type: Container, default: {cpu: 2}, defaultRequest: {cpu: 1}}",
        "{type: Container, maxLimitRequestRatio: {cpu: 2}}",
        "{type: Container, default: {cpu: 5}}, {type: Pod, max: {cpu: 4}}"
      })
  void aPodIsRefusedExactlyWhenTheServerRefusesIt(String limits) {
    TestCluster server = TestCluster.shared();
    String name = "limits-" + NUMBER.incrementAndGet();
    String namespace = "/api/v1/namespaces/" + name;
    server.create("/api/v1/namespaces", Map.of("metadata", Map.of("name", name)));
    JsonNode range =
        Documents.parse("{metadata: {name: bounds}, spec: {limits: [" + limits + "]}}")
            .get(0)
            .root();
    var ranges =
        new LimitRanges(
            List.of(Workloads.limitRange(server.create(namespace + "/limitranges", range))));

    for (String request : AMOUNTS) {
      for (String limit : AMOUNTS) {
        if (!limit.isEmpty() && request.compareTo(limit) > 0) {
          continue; // refused with or without a LimitRange
        }
        var container =
            Map.of(
                "name", "mysql",
                "image", "mysql",
                "resources", Map.of("requests", cpu(request), "limits", cpu(limit)));
        var pod =
            Map.of(
                "metadata", Map.of("name", "db"), "spec", Map.of("containers", List.of(container)));
        var answer = server.call("POST", namespace + "/pods?dryRun=All", pod, "application/json");
        var resources = new Compute(FieldPath.of(), quantity(request), quantity(limit));
        var declared = ContainerSpec.of("mysql", Containers.Phase.MAIN, resources, List.of());

        assertThat(ranges.breaches(List.of(declared)).isEmpty())
            .as("request %s, limit %s: %s", request, limit, answer.body().path("message"))
            .isEqualTo(answer.status() == 201);
      }
    }
  }

  private static Map<String, String> cpu(String amount) {
    return amount.isEmpty() ? Map.of() : Map.of("cpu", amount);
  }

  private static Map<String, Quantity> quantity(String amount) {
    return amount.isEmpty() ? Map.of() : Map.of("cpu", Quantity.of(Long.parseLong(amount)));
  }
}
