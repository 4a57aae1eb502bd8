package io.brprep.internal.kubernetes.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import io.brprep.internal.kubernetes.objects.Load;
import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.Pod;
import io.brprep.internal.kubernetes.objects.Storage;
import io.brprep.internal.kubernetes.objects.decode.Workloads;
import io.brprep.testing.Sample;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Replicas that spread over zones and also over nodes, on a cluster with room to spare. The verdict
 * must be exact, and is held against a game that knows only how many pods each node has.
 */
class EmptyClusterTest {
  private static final List<List<Integer>> NODES_BY_ZONE =
      List.of(List.of(8, 4), List.of(2, 2), List.of(3, 1), List.of(3, 3, 3), List.of(5, 3, 2));
  private static final String SELECTOR = "labelSelector: {matchLabels: {app: web}}";
  private static final String SPREAD =
      "{topologyKey: %s, maxSkew: %d, whenUnsatisfiable: DoNotSchedule, " + SELECTOR + "}";

  private final Workloads decoder = new Workloads();

  /** A skew of 0 for the nodes stands for anti-affinity. */
  private record Rules(int zoneSkew, int nodeSkew) {}

  @ParameterizedTest
  @CsvSource({"1, 0", "1, 1", "2, 0", "2, 1", "1, 2"})
  void theVerdictIsExact(int zoneSkew, int nodeSkew) {
    var rules = new Rules(zoneSkew, nodeSkew);
    for (List<Integer> zones : NODES_BY_ZONE) {
      for (int replicas : List.of(2, 3, 5, 6, 8, 9, 10, 14)) {
        Set<Boolean> endings = new HashSet<>();
        List<List<Integer>> empty = zones.stream().map(n -> Collections.nCopies(n, 0)).toList();
        play(empty, replicas, rules, new HashSet<>(), endings);

        List<Trouble> troubles = troubles(zones, replicas, rules);
        Set<Boolean> claimed =
            troubles.isEmpty() || troubles.get(0).isCertain()
                ? Set.of(troubles.isEmpty())
                : Set.of(true, false);
        assertThat(claimed).as("%d replicas on %s nodes", replicas, zones).isEqualTo(endings);
      }
    }
  }

  private static void play(
      List<List<Integer>> zones, int left, Rules rules, Set<Object> seen, Set<Boolean> endings) {
    if (!seen.add(zones)) {
      return;
    }
    int emptiestZone = zones.stream().mapToInt(EmptyClusterTest::sum).min().orElseThrow();
    int emptiestNode = zones.stream().mapToInt(Collections::min).min().orElseThrow();
    int nodeLimit = rules.nodeSkew() == 0 ? 1 : emptiestNode + rules.nodeSkew();
    boolean ended = true;
    for (int zone = 0; left > 0 && zone < zones.size(); zone++) {
      for (int node = 0; node < zones.get(zone).size(); node++) {
        List<Integer> counts = new ArrayList<>(zones.get(zone));
        if (sum(counts) < emptiestZone + rules.zoneSkew() && counts.get(node) < nodeLimit) {
          counts.set(node, counts.get(node) + 1);
          Collections.sort(counts);
          List<List<Integer>> next = new ArrayList<>(zones);
          next.set(zone, counts);
          play(next, left - 1, rules, seen, endings);
          ended = false;
        }
      }
    }
    if (ended) {
      endings.add(left == 0);
    }
  }

  private static int sum(List<Integer> counts) {
    return counts.stream().mapToInt(Integer::intValue).sum();
  }

  private List<Trouble> troubles(List<Integer> zones, int replicas, Rules rules) {
    var room = new Load(Map.of(Load.CPU, 16_000L, Load.PODS, 110L));
    List<Node> nodes = new ArrayList<>();
    for (int zone = 0; zone < zones.size(); zone++) {
      for (int left = zones.get(zone); left > 0; left--) {
        String name = "node" + nodes.size();
        Map<String, String> labels = Map.of("host", name, "zone", "zone" + zone);
        nodes.add(new Node(name, labels, List.of(), true, false, room));
      }
    }
    List<Arrival> arrivals =
        Collections.nCopies(replicas, new Arrival(replica(rules), Arrival.Need.MUST_BE_PLACED));
    var scene = new Scene(nodes, List.of(), arrivals, Storage.UNREAD);
    return Scheduler.place(scene, pod -> true).troubles();
  }

  private Pod replica(Rules rules) {
    boolean apart = rules.nodeSkew() == 0;
    String yaml =
        """
        metadata: {namespace: shop, labels: {app: web}}
        spec:
          containers: [{resources: {requests: {cpu: 1}}}]
          topologySpreadConstraints: [%s, %s]
          affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [%s]}}
        """
            .formatted(
                SPREAD.formatted("zone", rules.zoneSkew()),
                apart ? "" : SPREAD.formatted("host", rules.nodeSkew()),
                apart ? "{topologyKey: host, " + SELECTOR + "}" : "");
    return decoder.pod(Sample.yaml(yaml)).orElseThrow();
  }
}
