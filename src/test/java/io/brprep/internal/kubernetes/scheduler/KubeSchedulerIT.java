package io.brprep.internal.kubernetes.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Streams;
import io.brprep.testing.RealScheduler;
import io.brprep.testing.TestCluster;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Gives random small clusters to the real kube-scheduler, each loaded to the edge of a verdict. */
class KubeSchedulerIT {
  private static final int SEEDS = Integer.getInteger("placement.seeds", 120);

  /** Long enough for a pod that was refused to be tried again. */
  private static final Duration RETRY = Duration.ofSeconds(3);

  /**
   * A cluster with its first arrivals, and whether brprep says that they fit or that they cannot.
   */
  private record Claim(int seed, RandomCluster cluster, int arriving, boolean fits) {
    @Override
    public String toString() {
      return "seed %d with %d arrivals".formatted(seed, arriving);
    }
  }

  @Test
  void theSchedulerPlacesWhatIsSaidToFitAndNotWhatIsSaidToStrand() throws Exception {
    List<Claim> claims =
        IntStream.range(0, SEEDS)
            .mapToObj(KubeSchedulerIT::claim)
            .flatMap(Optional::stream)
            .toList();
    List<Claim> fitting = claims.stream().filter(Claim::fits).toList();
    List<Claim> stranding = claims.stream().filter(claim -> !claim.fits()).toList();
    assertThat(fitting).hasSizeGreaterThan(SEEDS / 3);
    assertThat(stranding).hasSizeGreaterThan(SEEDS / 6);

    try (TestCluster server = TestCluster.start()) {
      server.create(
          "/apis/scheduling.k8s.io/v1/priorityclasses",
          Map.of("metadata", Map.of("name", RandomCluster.LOW_PRIORITY), "value", -1));
      claims.forEach(claim -> create(server, claim));
      try (var scheduler = new RealScheduler(server)) {
        assertThat(scheduler.await(claims, claim -> wasTried(server, claim))).isEmpty();
        Thread.sleep(RETRY.toMillis());

        assertThat(scheduler.await(fitting, claim -> isPlaced(server, claim)))
            .as("said to fit, and stranded")
            .isEmpty();
        assertThat(stranding).as("said to strand").noneMatch(claim -> isPlaced(server, claim));
      }
    }
  }

  /** The most arrivals that are said to fit or, for every third seed, the fewest that strand. */
  private static Optional<Claim> claim(int seed) {
    var cluster = new RandomCluster(seed);
    Optional<Claim> fullest = Optional.empty();
    for (int arriving = 1; arriving <= cluster.arrivals.size(); arriving++) {
      List<Trouble> troubles = Scheduler.place(cluster.scene(arriving), pod -> true).troubles();
      if (troubles.isEmpty()) {
        fullest = Optional.of(new Claim(seed, cluster, arriving, true));
      } else if (troubles.stream().anyMatch(Trouble::isCertain)
          && (seed % 3 == 0 || fullest.isEmpty())) {
        return Optional.of(new Claim(seed, cluster, arriving, false));
      }
    }
    return fullest;
  }

  private static void create(TestCluster server, Claim claim) {
    RandomCluster cluster = claim.cluster();
    String namespace = "/api/v1/namespaces/" + cluster.name;
    server.create("/api/v1/namespaces", Map.of("metadata", Map.of("name", cluster.name)));
    cluster.nodes.forEach(node -> server.create("/api/v1/nodes", node));
    cluster.csiNodes.forEach(node -> server.create("/apis/storage.k8s.io/v1/csinodes", node));
    Map<String, JsonNode> ownerOfClaim = new HashMap<>();
    for (ObjectNode resident : cluster.residents) {
      JsonNode metadata = createResident(server, namespace + "/pods", resident);
      ownerOfClaim.put(metadata.get("name").asText() + "-disk", metadata);
    }
    cluster.volumes.forEach(
        (name, volume) -> {
          server.create("/api/v1/persistentvolumes", volume);
          server.create(
              namespace + "/persistentvolumeclaims",
              boundClaim(name, volume, Optional.ofNullable(ownerOfClaim.get(name))));
        });

    // The scheduler begins with the pods in the order of their names, so each gets a random one.
    List<ObjectNode> arrivals = new ArrayList<>(cluster.arrivals.subList(0, claim.arriving()));
    Collections.shuffle(arrivals, new Random(claim.seed()));
    for (int index = 0; index < arrivals.size(); index++) {
      ObjectNode pod = arrivals.get(index).deepCopy();
      boolean needed = RandomCluster.mustBePlaced(pod.at("/metadata/name").asText());
      ObjectNode metadata = pod.withObjectProperty("metadata").put("name", "pod-" + (10 + index));
      metadata.withObjectProperty("labels").put("needed", Boolean.toString(needed));
      if (claim.seed() % 2 == 0) {
        pod.withObjectProperty("spec").put("schedulerName", RealScheduler.PACKING);
      }
      server.create(namespace + "/pods", pod);
    }
  }

  /** Returns its metadata. No kubelet runs, so a pod that is deleted stays terminating. */
  private static JsonNode createResident(TestCluster server, String pods, ObjectNode pod) {
    JsonNode metadata = server.create(pods, pod).get("metadata");
    String path = pods + "/" + metadata.get("name").asText();
    if (pod.has("status")) {
      server.setStatus(path, pod.get("status"));
    }
    if (pod.get("metadata").has("deletionTimestamp")) {
      assertThat(server.call("DELETE", path, null, "application/json").status()).isEqualTo(200);
    }
    return metadata;
  }

  /** The claim of an ephemeral volume must be owned by its pod. */
  private static String boundClaim(String name, JsonNode volume, Optional<JsonNode> owner) {
    String reference =
        """
        {"apiVersion": "v1", "kind": "Pod", "name": %s, "uid": %s, "controller": true}
        """;
    return """
    {"metadata": {"name": "%s", "ownerReferences": [%s],
                  "annotations": {"pv.kubernetes.io/bind-completed": "yes"}},
     "spec": {"accessModes": ["ReadWriteMany"], "volumeName": %s,
              "resources": {"requests": {"storage": "1Gi"}}}}
    """
        .formatted(
            name,
            owner.map(pod -> reference.formatted(pod.get("name"), pod.get("uid"))).orElse(""),
            volume.at("/metadata/name"));
  }

  private static boolean wasTried(TestCluster server, Claim claim) {
    return neededPods(server, claim).stream().allMatch(pod -> pod.path("status").has("conditions"));
  }

  private static boolean isPlaced(TestCluster server, Claim claim) {
    return neededPods(server, claim).stream().allMatch(pod -> pod.path("spec").has("nodeName"));
  }

  private static List<JsonNode> neededPods(TestCluster server, Claim claim) {
    String path =
        "/api/v1/namespaces/" + claim.cluster().name + "/pods?labelSelector=needed%3Dtrue";
    List<JsonNode> pods = Streams.stream(server.get(path).body().path("items")).toList();
    assertThat(pods).isNotEmpty();
    return pods;
  }
}
