package io.brprep.internal.kubernetes.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import io.brprep.internal.core.Words;
import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.Pod;
import io.brprep.internal.kubernetes.objects.Storage;
import io.brprep.internal.kubernetes.objects.decode.Workloads;
import io.brprep.testing.Sample;
import io.brprep.testing.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Nodes are {@code COUNT ZONE CPU}, and those in zone {@code old} are tainted. Pods are {@code
 * COUNT APP CPU TRAIT…}, where {@code on-N} makes them residents of a node and {@code waits}
 * competitors.
 */
class SchedulerTest {
  private static final String TERM =
      "affinity: {%s: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: %s,"
          + " labelSelector: {matchLabels: {app: web}}, %s}]}}";
  private static final String SPREAD =
      "{topologyKey: %s, maxSkew: 1, whenUnsatisfiable: %s, labelSelector: {matchLabels: {app:"
          + " web}}, %s}";
  private static final Map<String, String> TRAITS =
      Map.ofEntries(
          Map.entry("shuns-host", TERM.formatted("podAntiAffinity", "host", "")),
          Map.entry("shuns-zone", TERM.formatted("podAntiAffinity", "zone", "")),
          Map.entry(
              "shuns-elsewhere", TERM.formatted("podAntiAffinity", "host", "namespaces: [bank]")),
          Map.entry(
              "shuns-everywhere",
              TERM.formatted("podAntiAffinity", "host", "namespaceSelector: {}")),
          Map.entry(
              "shuns-team",
              TERM.formatted(
                  "podAntiAffinity", "host", "namespaceSelector: {matchLabels: {team: a}}")),
          Map.entry("joins-host", TERM.formatted("podAffinity", "host", "")),
          Map.entry("joins-zone", TERM.formatted("podAffinity", "zone", "")),
          Map.entry("spreads", spreads(SPREAD.formatted("host", "DoNotSchedule", ""))),
          Map.entry("spreads-zone", spreads(SPREAD.formatted("zone", "DoNotSchedule", ""))),
          Map.entry(
              "spreads-untainted",
              spreads(SPREAD.formatted("host", "DoNotSchedule", "nodeTaintsPolicy: Honor"))),
          Map.entry("spreads-if-it-can", spreads(SPREAD.formatted("host", "ScheduleAnyway", ""))),
          Map.entry(
              "spreads-both",
              spreads(
                  SPREAD.formatted("zone", "DoNotSchedule", "")
                      + ","
                      + SPREAD.formatted("host", "DoNotSchedule", ""))),
          Map.entry("meek", "preemptionPolicy: Never"),
          Map.entry("in-b", "nodeSelector: {zone: b}"),
          Map.entry("low", "priority: -1"),
          Map.entry("volcano", "schedulerName: volcano"),
          Map.entry("device", "resourceClaims: [{name: gpu}]"),
          Map.entry("scratch", "volumes: [{ephemeral: {}}]"),
          Map.entry("claim", "volumes: [{persistentVolumeClaim: {claimName: data}}]"),
          Map.entry("port", "initContainers: [{restartPolicy: Always, ports: [{hostPort: 80}]}]"));

  private static final String DELETED =
      "metadata: {deletionTimestamp: '2027-01-01T00:00:00Z', deletionGracePeriodSeconds: %d}";
  private static final String RESIZED =
      "status: {containerStatuses: [{name: app, resources: {requests: {cpu: %d}}}],"
          + " conditions: [{type: PodResizePending, reason: %s}]}";

  /** The traits that are not in the spec. */
  private static final Map<String, String> STATES =
      Map.of(
          "stopping", DELETED.formatted(301),
          "stopping-soon", DELETED.formatted(300),
          "growing", RESIZED.formatted(1, "Deferred"),
          "cannot-grow", RESIZED.formatted(1, "Infeasible"),
          "shrinking", RESIZED.formatted(6, "Deferred"));

  private final Workloads decoder = new Workloads();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # Resources
          1 a 8           | 4 web 2                                  | none
          2 a 8           | 8 web 2                                  | none
          2 a 8           | 9 web 2                                  | Outnumbered:resource
          2 a 5           | 5 web 2                                  | Outnumbered:resource
          2 a 4           | 1 big 3500m; 3 web 1100m                 | DependsOnOrder:resource
          30 a 16         | 150 web 1; 40 api 3; 4 big 6             | none
          1 a 8           | 1 web 4; 1 batch 6 waits                 | DependsOnOrder:resource
          1 a 8           | 1 web 4; 1 batch 9 waits                 | none
          1 a 8; 1 b 8    | 1 web 8; 50 batch 1 waits in-b           | none
          1 a 8           | 1 web 4; 1 filler 6 on-0                 | NoNode
          1 a 8           | 1 web 4; 1 filler 6 on-0 low             | InDoubt:preemption
          # Ports and anti-affinity
          2 a 8           | 2 web 1 port                             | none
          2 a 8           | 3 web 1 port                             | Outnumbered:host-port
          2 a 8           | 2 web 6 port shuns-host                  | none
          2 a 8           | 3 web 1 shuns-host                       | Outnumbered:anti-affinity
          2 a 8           | 2 web 1 shuns-zone                       | Outnumbered:anti-affinity
          20 a 8          | 5 web 1 shuns-host; 80 api 1             | none
          2 a 8           | 1 web 1; 1 hermit 1 on-1 shuns-zone      | NoNode
          1 a 8           | 1 web 1; 1 hermit 1 on-0 shuns-elsewhere | none
          1 a 8           | 1 web 1; 1 hermit 1 on-0 shuns-everywhere | NoNode
          1 a 8           | 1 web 1; 1 hermit 1 on-0 shuns-team      | InDoubt:unmodelled
          # Affinity
          2 a 8           | 1 cache 1 joins-zone; 1 web 1 on-0       | none
          1 old 8; 1 a 8  | 1 cache 1 joins-zone; 1 web 1 on-0       | NoNode
          2 a 8           | 1 cache 1 joins-host; 1 web 1            | none
          1 a 8; 1 b 1    | 1 cache 1 joins-host; 1 web 1            | DependsOnOrder:resource
          2 a 8           | 1 cache 1 joins-host; 1 web 1 waits      | DependsOnOrder:affinity
          1 a 8; 1 b 8    | 3 web 2 joins-zone                       | none
          # Spread
          2 old 8; 1 a 8  | 2 web 1 spreads                          | Outnumbered:spread
          2 old 8; 2 a 8  | 2 web 1 spreads                          | none
          2 old 8; 1 a 8  | 2 web 1 spreads-if-it-can                | none
          2 old 8; 2 a 8  | 6 web 1 spreads-untainted                | none
          3 a 8; 3 b 8    | 6 web 1 spreads-zone; 12 api 1           | none
          20 a 8          | 5 web 1 spreads; 80 api 1                | none
          1 old 8; 1 a 8  | 1 web 1 spreads; 1 web 1 on-1            | NoNode
          1 old 8; 1 a 8  | 1 web 1 spreads; 1 web 1 on-1 stopping   | none
          # Zones and nodes together, beside other pods
          8 a 16; 4 b 16  | 5 web 1 spreads-zone shuns-host; 35 api 1 | none
          8 a 16; 4 b 16  | 5 web 1 spreads-both; 20 api 1; 3 big 4  | none
          8 a 16; 4 b 16  | 5 web 1 spreads-zone shuns-host; 64 api 1 | DependsOnOrder:spread
          8 a 16; 4 b 16  | 10 web 1 spreads-zone shuns-host         | Outnumbered:spread
          20 a 16         | 100 web 1 spreads; 10 api 1              | none
          20 a 16         | 200 web 1 spreads; 10 api 1              | DependsOnOrder:spread
          # A pod that is terminating
          1 a 8           | 1 web 4; 1 worker 6 on-0 stopping        | NoNode
          1 a 8           | 1 web 4; 1 worker 6 on-0 stopping low    | NoNode
          1 a 8           | 1 web 4; 1 worker 6 on-0 stopping-soon   | none
          1 a 8           | 1 web 4; 1 worker 6 waits stopping       | none
          1 a 8           | 1 cache 1 joins-host; 1 web 1 on-0 stopping | DependsOnOrder:affinity
          # A resize in place, from 1 CPU or to it
          1 a 8           | 1 web 4; 1 big 6 on-0 growing            | NoNode
          1 a 8           | 1 web 4; 1 big 99 on-0 cannot-grow       | none
          1 a 8           | 1 web 4; 1 big 1 on-0 shrinking          | NoNode
          # Preemption
          1 a 8           | 1 web 1 port; 1 proxy 1 on-0 port        | NoNode
          1 a 8           | 1 web 1 port; 1 proxy 1 on-0 port low    | InDoubt:preemption
          1 a 8           | 1 web 1; 1 hermit 1 on-0 shuns-host low  | InDoubt:preemption
          1 old 8; 1 a 8  | 1 web 1 spreads; 1 web 1 on-1 low        | InDoubt:preemption
          1 a 8           | 1 web 4 meek; 1 filler 6 on-0 low        | NoNode
          # What is not known
          1 a 8           | 1 web 1 volcano                          | InDoubt:unmodelled
          1 a 8           | 1 web 1 device                           | InDoubt:unmodelled
          1 a 8           | 1 web 1 scratch                          | InDoubt:unmodelled
          1 a 8           | 1 web 1 claim                            | InDoubt:unread
          """)
  void theTroublesOfAScene(String nodes, String pods, String expected) {
    List<Pod> residents = new ArrayList<>();
    List<Arrival> arrivals = new ArrayList<>();
    for (List<String> words : groups(pods)) {
      for (int index = 0; index < Integer.parseInt(words.get(0)); index++) {
        Optional<Pod> decoded = pod(words);
        if (decoded.isEmpty()) {
          continue;
        }
        Pod pod = decoded.get();
        if (pod.node().isPresent()) {
          residents.add(pod);
        } else {
          boolean waits = words.contains("waits");
          arrivals.add(
              new Arrival(pod, waits ? Arrival.Need.COMPETES : Arrival.Need.MUST_BE_PLACED));
        }
      }
    }
    Placement placement =
        Scheduler.place(new Scene(nodes(nodes), residents, arrivals, Storage.UNREAD), pod -> true);

    assertThat(Scenario.line(placement.troubles().stream().map(SchedulerTest::name).distinct()))
        .isEqualTo(expected);
  }

  private static String name(Trouble trouble) {
    String kind = trouble.getClass().getSimpleName();
    if (trouble instanceof Trouble.Outnumbered each) {
      return kind + ":" + Words.id(each.reason().kind());
    }
    if (trouble instanceof Trouble.InDoubt each) {
      return kind + ":" + Words.id(each.reason().kind());
    }
    return trouble instanceof Trouble.DependsOnOrder each
        ? kind + ":" + Words.id(each.reason().kind())
        : kind;
  }

  private List<Node> nodes(String text) {
    List<Node> nodes = new ArrayList<>();
    for (List<String> words : groups(text)) {
      String yaml =
          """
          metadata: {name: on-%1$d, labels: {host: on-%1$d, zone: %2$s}}
          spec: {taints: [%3$s]}
          status: {allocatable: {cpu: %4$s, pods: 110}, conditions: [{type: Ready, status: "True"}]}
          """;
      String taint = words.get(1).equals("old") ? "{key: db, effect: NoExecute}" : "";
      IntStream.range(0, Integer.parseInt(words.get(0)))
          .mapToObj(unused -> yaml.formatted(nodes.size(), words.get(1), taint, words.get(2)))
          .forEach(node -> nodes.add(decoder.node(Sample.yaml(node))));
    }
    return nodes;
  }

  private Optional<Pod> pod(List<String> words) {
    var pod =
        (ObjectNode)
            Sample.yaml(
                "{metadata: {namespace: shop, labels: {app: %s}}, spec: {containers: [{name: app, resources: {requests: {cpu: %s}}}]}}"
                    .formatted(words.get(1), words.get(2)));
    for (String trait : words.subList(3, words.size())) {
      if (STATES.containsKey(trait)) {
        for (Map.Entry<String, JsonNode> part : Sample.yaml(STATES.get(trait)).properties()) {
          pod.withObjectProperty(part.getKey()).setAll((ObjectNode) part.getValue());
        }
      } else if (!trait.equals("waits")) {
        String fields = trait.startsWith("on-") ? "nodeName: " + trait : TRAITS.get(trait);
        pod.withObjectProperty("spec").setAll((ObjectNode) Sample.yaml(fields));
      }
    }
    return decoder.pod(pod);
  }

  private static List<List<String>> groups(String text) {
    return Splitter.on("; ").splitToStream(text).map(Splitter.on(' ')::splitToList).toList();
  }

  private static String spreads(String constraint) {
    return "topologySpreadConstraints: [" + constraint + "]";
  }
}
