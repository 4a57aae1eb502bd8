package io.brprep.internal.kubernetes.scheduler;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableMap;
import io.brprep.internal.core.Fact;
import io.brprep.internal.document.Documents;
import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.Pod;
import io.brprep.internal.kubernetes.objects.Storage;
import io.brprep.internal.kubernetes.objects.Volume;
import io.brprep.internal.kubernetes.objects.decode.Volumes;
import io.brprep.internal.kubernetes.objects.decode.Workloads;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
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
  /** The class of the residents that an arrival can preempt. */
  static final String LOW_PRIORITY = "low";

  private static final String SHARED_CLAIM = "data";
  private static final String DRIVER = "ebs.csi.aws.com";
  private static final String REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";
  private static final String COMPETITOR = "waits-";
  private static final int MOST_ARRIVALS = 12;

  final String name;
  final List<ObjectNode> nodes = new ArrayList<>();
  final List<ObjectNode> residents = new ArrayList<>();
  final List<ObjectNode> arrivals = new ArrayList<>();
  final List<ObjectNode> csiNodes = new ArrayList<>();

  /** The volumes, by the name of their claim. */
  final Map<String, ObjectNode> volumes = new LinkedHashMap<>();

  private final Random random;
  private final Workloads decoder = new Workloads();

  /** What this cluster has much of, so that its verdict often turns on that. */
  private final Theme theme;

  private enum Theme {
    PLAIN,
    DISKS,
    PREEMPTION,
    RESIZES,
    SLOW_STOPS,
    DRAIN,
    SPREADS
  }

  RandomCluster(int seed) {
    name = "seed" + seed;
    random = new Random(seed * 0x9E3779B97F4A7C15L); // close seeds would begin with like numbers
    theme = Theme.values()[seed % Theme.values().length];
    IntStream.range(0, 2 + random.nextInt(3)).forEach(index -> nodes.add(node(index)));
    nodes.forEach(node -> csiNodes.add(csiNode(node)));
    int staying = theme == Theme.PLAIN ? random.nextInt(4) : nodes.size() - random.nextInt(2);
    for (int index = 0; index < staying; index++) {
      residents.add(resident(index));
    }
    while (arrivals.size() < MOST_ARRIVALS) {
      ObjectNode template = template();
      String prefix = !arrivals.isEmpty() && oneIn(6) ? COMPETITOR : "moves-";
      for (int left = 1 + random.nextInt(theme == Theme.SPREADS ? 7 : 4); left > 0; left--) {
        ObjectNode pod = named(template, prefix + arrivals.size());
        if (theme == Theme.DISKS) {
          mount(pod, claimOfItsOwn(pod));
        }
        arrivals.add(pod);
      }
    }
    String shared = "{csi: {driver: example.com, volumeHandle: %s}, nodeAffinity: {required: %s}}";
    addVolume(SHARED_CLAIM, shared.formatted(name, zoneTerms()));
  }

  static boolean mustBePlaced(String pod) {
    return !pod.startsWith(COMPETITOR);
  }

  /** The cluster with only the first arrivals. */
  Scene scene(int arriving) {
    return new Scene(
        nodes.stream().map(this::decodeNode).toList(),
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
        storage());
  }

  private Storage storage() {
    Map<ObjectId, Fact<Volume>> byClaim = new HashMap<>();
    volumes.forEach(
        (claim, volume) ->
            byClaim.put(new ObjectId(name, claim), Fact.known(Volumes.volume(volume))));
    return new Storage(
        byClaim,
        Fact.known(ImmutableMap.copyOf(csiNodes.stream().map(Volumes::attachLimits).toList())));
  }

  /** The server gets a drained node as its controllers leave it, and brprep as it was before. */
  private Node decodeNode(ObjectNode node) {
    if (!isDrained(nodes.indexOf(node))) {
      return decoder.node(node);
    }
    return decoder.node(node.deepCopy().without("spec")).asCordoned();
  }

  private boolean isDrained(int index) {
    return theme == Theme.DRAIN && index == 0;
  }

  private ObjectNode resident(int index) {
    ObjectNode pod = named(template(), "stays-" + index);
    ObjectNode spec = pod.withObjectProperty("spec");
    spec.put(
        "nodeName", name + "-" + (theme == Theme.PLAIN ? random.nextInt(nodes.size()) : index));
    switch (theme) {
      case DISKS -> mount(pod, anyDisk(pod));
      case PREEMPTION ->
          spec.put("priorityClassName", LOW_PRIORITY)
              .put("priority", -1)
              .put("terminationGracePeriodSeconds", 0);
      case RESIZES -> resize(pod);
      case SLOW_STOPS -> {
        spec.put("terminationGracePeriodSeconds", 3600);
        pod.withObjectProperty("metadata").put("deletionTimestamp", "2027-01-01T00:00:00Z");
      }
      default -> {}
    }
    return pod;
  }

  private void resize(ObjectNode pod) {
    ((ObjectNode) pod.at("/spec/containers/0/resources/requests")).put("cpu", pick(1, 4, 20));
    pod.set(
        "status",
        yaml(
            """
            phase: Running
            conditions: [{type: PodResizePending, status: "True", reason: %s}]
            containerStatuses:
              - {name: main, resources: {requests: {cpu: %d}}, allocatedResources: {cpu: %d}}
            """,
            pick("Infeasible", "Infeasible", "Deferred"), pick(1, 2), pick(1, 3)));
  }

  private String anyDisk(ObjectNode pod) {
    String podName = pod.at("/metadata/name").asText();
    if (oneIn(3)) {
      return claimOfItsOwn(pod);
    }
    if (oneIn(3)) {
      return inTreeDisk(podName);
    }
    addVolume(podName + "-disk", inTreeDisk(podName));
    return """
    {ephemeral: {volumeClaimTemplate: {spec:
      {accessModes: [ReadWriteMany], resources: {requests: {storage: 1Gi}}}}}}
    """;
  }

  private String claimOfItsOwn(ObjectNode pod) {
    String claim = "of-" + pod.at("/metadata/name").asText();
    String csi = "{csi: {driver: %s, volumeHandle: %s-%s}}".formatted(DRIVER, name, claim);
    addVolume(claim, pick(csi, inTreeDisk(claim)));
    return "{persistentVolumeClaim: {claimName: " + claim + "}}";
  }

  private String inTreeDisk(String id) {
    return "{awsElasticBlockStore: {volumeID: vol-%s-%s}}".formatted(name, id);
  }

  private static void mount(ObjectNode pod, String source) {
    pod.withObjectProperty("spec")
        .withArrayProperty("volumes")
        .add(yaml("%s", source).put("name", "disk"));
  }

  private void addVolume(String claim, String source) {
    ObjectNode volume =
        yaml(
            """
            metadata: {name: %1$s-%2$s}
            spec:
              accessModes: [ReadWriteMany]
              capacity: {storage: 1Gi}
              claimRef: {namespace: %1$s, name: %2$s}
            """,
            name, claim);
    volume.withObjectProperty("spec").setAll(yaml("%s", source));
    volumes.put(claim, volume);
  }

  private ObjectNode csiNode(ObjectNode node) {
    return yaml(
        """
        metadata:
          name: %1$s
          annotations: {storage.alpha.kubernetes.io/migrated-plugins: kubernetes.io/aws-ebs}
        spec: {drivers: [{name: %2$s, nodeID: %1$s, allocatable: {count: %3$d}}]}
        """,
        node.at("/metadata/name").asText(), DRIVER, pick(1, 2, 2));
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
        isDrained(index) || oneIn(15),
        isDrained(index)
            ? "{key: node.kubernetes.io/unschedulable, effect: NoSchedule}"
            : sometimes(
                6, () -> "{key: db, effect: %s}".formatted(pick("NoSchedule", "NoExecute"))),
        pick(4, 6, 8, 12),
        pick(8, 16),
        pick(3, 110, 110, 110),
        pick(0, 2, 2));
  }

  private ObjectNode template() {
    boolean spreadsOften = theme == Theme.DRAIN || theme == Theme.SPREADS;
    String app = spreadsOften ? pick("web", "web", "cache") : pick("web", "cache", "queue");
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
        sometimes(theme == Theme.PREEMPTION ? 1 : 8, this::port),
        pick("500m", "1", "1", "1500m", "2", "3"),
        pick(1, 1, 2, 5),
        oneIn(10) ? 1 : 0,
        sometimes(
            10, () -> "{name: data, persistentVolumeClaim: {claimName: " + SHARED_CLAIM + "}}"),
        sometimes(spreadsOften ? 1 : 4, () -> spreads(app)),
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
                        theme == Theme.DRAIN
                            ? "nodeTaintsPolicy: Honor"
                            : pick(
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
