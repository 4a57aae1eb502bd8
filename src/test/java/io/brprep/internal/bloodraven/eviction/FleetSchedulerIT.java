package io.brprep.internal.bloodraven.eviction;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Streams;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.kubernetes.scheduler.Trouble;
import io.brprep.testing.RealScheduler;
import io.brprep.testing.TestCluster;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Moves random fleets wave by wave on a real API server. The test plays the operator's taints and
 * the controllers that evict and replace pods, and the real kube-scheduler places them.
 */
class FleetSchedulerIT {
  private static final int SEEDS = Integer.getInteger("fleet.seeds", 40);
  private static final int WAVES = 2;

  /** What a gate said of a wave, and the names of the pods that replace those it evicted. */
  private record Claim(SampleFleet fleet, boolean fits, boolean strands, Set<String> replacements) {
    @Override
    public String toString() {
      return fleet.name + " " + replacements;
    }
  }

  @Test
  void noPodIsLeftWithoutANodeAfterAWaveThatFits() throws Exception {
    List<RandomFleet> fleets = IntStream.range(0, SEEDS).mapToObj(RandomFleet::new).toList();
    try (TestCluster server = TestCluster.start()) {
      fleets.forEach(random -> create(server, random.fleet));
      for (int wave = 0; wave < WAVES; wave++) {
        List<Claim> claims = new ArrayList<>();
        for (RandomFleet random : fleets) {
          claims.add(move(server, random.fleet, random.waves.get(wave)));
        }
        schedule(server, claims);
      }
    }
  }

  /** The scheduler starts afresh, so that it cannot act on a node as it was before the wave. */
  private static void schedule(TestCluster server, List<Claim> claims) throws Exception {
    List<Claim> fitting = claims.stream().filter(Claim::fits).toList();
    List<Claim> stranding = claims.stream().filter(Claim::strands).toList();
    assertThat(fitting).hasSizeGreaterThan(SEEDS / 5);
    assertThat(stranding).hasSizeGreaterThan(SEEDS / 10);
    Predicate<JsonNode> placed = pod -> pod.path("spec").has("nodeName");
    Predicate<JsonNode> tried = pod -> pod.path("status").has("conditions");
    try (var scheduler = new RealScheduler(server)) {
      assertThat(scheduler.await(claims, claim -> allAre(tried, server, claim))).isEmpty();
      assertThat(scheduler.await(fitting, claim -> allAre(placed, server, claim)))
          .as("said to fit, and stranded")
          .isEmpty();
      assertThat(stranding).as("said to strand").noneMatch(claim -> allAre(placed, server, claim));
    }
  }

  private static void create(TestCluster server, SampleFleet fleet) {
    server.create("/api/v1/namespaces", Map.of("metadata", Map.of("name", fleet.name)));
    fleet.nodes.forEach(node -> server.create("/api/v1/nodes", node));
    fleet.pods.forEach(pod -> server.create(podsOf(fleet), pod));
  }

  /** Judges the wave on the cluster as the server has it now, and then moves it. */
  private static Claim move(TestCluster server, SampleFleet fleet, List<SampleFleet.Unit> wave) {
    fleet.nodes.clear();
    fleet.nodes.addAll(list(server, "/api/v1/nodes?labelSelector=fleet%3D" + fleet.name));
    fleet.pods.clear();
    fleet.pods.addAll(list(server, podsOf(fleet)));
    List<Trouble> troubles = fleet.troubles(wave);

    List<JsonNode> evicted = new ArrayList<>();
    wave.forEach(unit -> evicted.addAll(promote(server, fleet, unit)));
    Collections.shuffle(evicted, new Random(fleet.name.hashCode()));
    Set<String> replacements = new TreeSet<>();
    for (JsonNode pod : evicted) {
      // The scheduler begins with the pods in the order of their names.
      String name = "new-%d-%s".formatted(10 + replacements.size(), wave.get(0).name());
      replace(server, fleet, pod, name);
      replacements.add(name);
    }
    return new Claim(
        fleet, troubles.isEmpty(), troubles.stream().anyMatch(Trouble::isCertain), replacements);
  }

  /** Moves the unit's taints, and returns the pods that do not tolerate them all. */
  private static List<JsonNode> promote(
      TestCluster server, SampleFleet fleet, SampleFleet.Unit unit) {
    Set<String> tainted = new HashSet<>();
    for (JsonNode node : fleet.nodes) {
      String name = node.at("/metadata/name").asText();
      if (node.at("/metadata/labels/unit").asText().equals(unit.name())) {
        boolean demoted = node.at("/metadata/labels/pool").asText().endsWith("-iad");
        Object patch = Map.of("spec", Map.of("taints", demoted ? unit.taints() : List.of()));
        expectOk(
            server.call("PATCH", "/api/v1/nodes/" + name, patch, "application/merge-patch+json"));
        if (demoted) {
          tainted.add(name);
        }
      }
    }
    List<String> keys = unit.groups().stream().map(Group::taintKey).toList();
    return fleet.pods.stream()
        .filter(pod -> tainted.contains(pod.at("/spec/nodeName").asText()))
        .filter(pod -> !pod.at("/spec/tolerations").findValuesAsText("key").containsAll(keys))
        .toList();
  }

  private static void replace(TestCluster server, SampleFleet fleet, JsonNode pod, String name) {
    String path = podsOf(fleet) + "/" + pod.at("/metadata/name").asText();
    expectOk(server.call("DELETE", path, null, "application/json"));
    ObjectNode spec = pod.get("spec").<ObjectNode>deepCopy().without("nodeName");
    if (fleet.name.hashCode() % 2 == 0) {
      spec.put("schedulerName", RealScheduler.PACKING);
    }
    Object metadata = Map.of("name", name, "labels", pod.at("/metadata/labels"));
    server.create(podsOf(fleet), Map.of("metadata", metadata, "spec", spec));
  }

  private static boolean allAre(Predicate<JsonNode> so, TestCluster server, Claim claim) {
    List<JsonNode> pods =
        list(server, podsOf(claim.fleet())).stream()
            .filter(pod -> claim.replacements().contains(pod.at("/metadata/name").asText()))
            .toList();
    assertThat(pods).hasSameSizeAs(claim.replacements());
    return pods.stream().allMatch(so);
  }

  /** Which profile placed a pod is the test's own affair, and brprep would not know the name. */
  private static List<JsonNode> list(TestCluster server, String path) {
    List<JsonNode> items = Streams.stream(server.get(path).body().path("items")).toList();
    items.forEach(item -> item.withObjectProperty("spec").remove("schedulerName"));
    return items;
  }

  private static void expectOk(TestCluster.Response response) {
    assertThat(response.status()).as("%s", response.body()).isEqualTo(200);
  }

  private static String podsOf(SampleFleet fleet) {
    return "/api/v1/namespaces/" + fleet.name + "/pods";
  }
}
