package io.brprep.internal.kubernetes.scheduler;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.core.Fact;
import io.brprep.internal.document.Documents;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.Pod;
import io.brprep.internal.kubernetes.objects.Storage;
import io.brprep.internal.kubernetes.objects.decode.Volumes;
import io.brprep.internal.kubernetes.objects.decode.Workloads;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * A few nodes, the pods on them and pods that look for a node, as objects that an API server takes.
 * Its namespace, node names and topology keys are its own, so that many can share one server.
 */
final class RandomCluster {
  static final String CLAIM = "data";

  private static final String REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";
  private static final String COMPETITOR = "waits-";
  private static final int MOST_ARRIVALS = 12;

  final String name;
  final List<ObjectNode> nodes = new ArrayList<>();
  final List<ObjectNode> residents = new ArrayList<>();
  final List<ObjectNode> arrivals = new ArrayList<>();
  final ObjectNode volume;

  private final Random random;
  private final Workloads decoder = new Workloads();

  RandomCluster(int seed) {
    name = "seed" + seed;
    random = new Random(seed * 0x9E3779B97F4A7C15L); // close seeds would begin with like numbers
    IntStream.range(0, 2 + random.nextInt(3)).forEach(index -> nodes.add(node(index)));
    for (int left = random.nextInt(4); left > 0; left--) {
      ObjectNode pod = named(template(), "stays-" + left);
      pod.withObjectProperty("spec").put("nodeName", name + "-" + random.nextInt(nodes.size()));
      residents.add(pod);
    }
    while (arrivals.size() < MOST_ARRIVALS) {
      ObjectNode template = template();
      String prefix = !arrivals.isEmpty() && oneIn(6) ? COMPETITOR : "moves-";
      for (int left = 1 + random.nextInt(4); left > 0; left--) {
        arrivals.add(named(template, prefix + arrivals.size()));
      }
    }
    volume =
        yaml(
            """
            metadata: {name: %1$s}
            spec:
              accessModes: [ReadWriteMany]
              capacity: {storage: 1Gi}
              csi: {driver: example.com, volumeHandle: %1$s}
              claimRef: {namespace: %1$s, name: %2$s}
              nodeAffinity: {required: %3$s}
            """,
            name, CLAIM, zoneTerms());
  }

  static boolean mustBePlaced(String pod) {
    return !pod.startsWith(COMPETITOR);
  }

  /** The cluster with only the first arrivals. */
  Scene scene(int arriving) {
    return new Scene(
        nodes.stream().map(decoder::node).toList(),
        residents.stream().map(this::decode).toList(),
        arrivals.stream()
            .limit(arriving)
            .map(this::decode)
            .map(
                pod ->
                    new Arrival(
                        pod,
                        mustBePlaced(pod.id().name())
                            ? Arrival.Need.MUST_BE_PLACED
                            : Arrival.Need.COMPETES))
            .toList(),
        new Storage(
            Map.of(new ObjectId(name, CLAIM), Fact.known(Volumes.volume(volume))),
            Fact.known(Map.of())));
  }

  private Pod decode(ObjectNode pod) {
    return decoder.pod(pod).orElseThrow();
  }

  private ObjectNode node(int index) {
    return yaml(
        """
        metadata:
          name: %1$s-%2$d
          labels: {cluster: %1$s, %1$s-host: h%2$d, %3$s}
        spec: {unschedulable: %4$b, taints: [%5$s]}
        status:
          capacity: &room {cpu: %6$d, memory: %7$dGi, pods: %8$d, example.com/gpu: %9$d}
          allocatable: *room
          conditions: [{type: Ready, status: "True"}]
        """,
        name,
        index,
        oneIn(12) ? "" : name + "-zone: " + pick("a", "b"),
        oneIn(15),
        sometimes(6, () -> "{key: db, effect: %s}".formatted(pick("NoSchedule", "NoExecute"))),
        pick(4, 6, 8, 12),
        pick(8, 16),
        pick(3, 110, 110, 110),
        pick(0, 2, 2));
  }

  private ObjectNode template() {
    String app = pick("web", "cache", "queue");
    return yaml(
        """
        metadata: {namespace: %1$s, labels: {app: %2$s}}
        spec:
          nodeSelector: {cluster: %1$s}
          tolerations: [%3$s]
          initContainers: [%4$s]
          containers:
            - name: main
              image: app
              ports: [%5$s]
              resources: {requests: {cpu: %6$s, memory: %7$dGi, example.com/gpu: %8$d},
                          limits: {example.com/gpu: %8$d}}
          volumes: [%9$s]
          topologySpreadConstraints: [%10$s]
          affinity:
            nodeAffinity: {%11$s}
            podAffinity: {%12$s}
            podAntiAffinity: {%13$s}
        """,
        name,
        app,
        sometimes(3, () -> pick("{operator: Exists}", "{key: db, effect: NoSchedule}")),
        sometimes(8, this::initContainer),
        sometimes(8, this::port),
        pick("500m", "1", "1", "1500m", "2", "3"),
        pick(1, 1, 2, 5),
        oneIn(10) ? 1 : 0,
        sometimes(10, () -> "{name: data, persistentVolumeClaim: {claimName: " + CLAIM + "}}"),
        sometimes(4, () -> spreads(app)),
        sometimes(8, () -> REQUIRED + ": " + zoneTerms()),
        sometimes(7, () -> podTerm(app)),
        sometimes(5, () -> podTerm(app)));
  }

  private String initContainer() {
    return "{name: first, image: app, resources: {requests: {cpu: %d}}, %s}"
        .formatted(pick(1, 3), pick("", "restartPolicy: Always"));
  }

  private String port() {
    return "{containerPort: 80, hostPort: 80, %s}"
        .formatted(pick("", "", "protocol: UDP", "hostIP: 127.0.0.2", "hostIP: 127.0.0.3"));
  }

  private String spreads(String app) {
    return pick(List.of("zone"), List.of("host"), List.of("zone", "host")).stream()
        .map(
            key ->
                ("{topologyKey: %s-%s, maxSkew: %d, whenUnsatisfiable: DoNotSchedule,"
                        + " labelSelector: {matchLabels: {app: %s}}, %s},")
                    .formatted(
                        name,
                        key,
                        pick(1, 1, 2),
                        oneIn(6) ? "web" : app,
                        pick(
                            "",
                            "",
                            "nodeTaintsPolicy: Honor",
                            "nodeAffinityPolicy: Ignore",
                            "minDomains: 3")))
        .reduce("", String::concat);
  }

  private String podTerm(String app) {
    return "%s: [{topologyKey: %s-%s, labelSelector: {matchLabels: {app: %s}}}]"
        .formatted(REQUIRED, name, pick("host", "host", "zone"), pick(app, "web", "cache"));
  }

  private String zoneTerms() {
    return "{nodeSelectorTerms: [{matchExpressions: [{key: %s-zone, operator: %s, values: [a]}]}]}"
        .formatted(name, pick("In", "NotIn"));
  }

  private static ObjectNode named(ObjectNode template, String name) {
    ObjectNode pod = template.deepCopy();
    pod.withObjectProperty("metadata").put("name", name);
    return pod;
  }

  private String sometimes(int odds, Supplier<String> text) {
    return oneIn(odds) ? text.get() : "";
  }

  private boolean oneIn(int odds) {
    return random.nextInt(odds) == 0;
  }

  @SafeVarargs
  private <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private static ObjectNode yaml(String template, Object... values) {
    return (ObjectNode) Documents.parse(template.formatted(values)).get(0).root();
  }
}
