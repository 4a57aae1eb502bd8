package io.brprep.internal.source.cluster;

import static io.brprep.internal.bloodraven.view.ObjectReader.NO_NAMESPACE;
import static java.util.stream.Collectors.toMap;

import com.google.common.collect.Sets;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.bloodraven.group.SiteId;
import io.brprep.internal.bloodraven.view.FollowUp;
import io.brprep.internal.bloodraven.view.Needs;
import io.brprep.internal.bloodraven.view.Nodes;
import io.brprep.internal.bloodraven.view.ObjectReader;
import io.brprep.internal.bloodraven.view.Pods;
import io.brprep.internal.bloodraven.view.Pruning;
import io.brprep.internal.bloodraven.view.Reads;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.bloodraven.view.Selection;
import io.brprep.internal.bloodraven.view.Snapshot;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Located;
import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.Pod;
import io.brprep.internal.kubernetes.objects.Storage;
import io.brprep.internal.kubernetes.objects.Volume;
import io.brprep.internal.kubernetes.objects.decode.Volumes;
import io.brprep.internal.kubernetes.objects.decode.Workloads;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Reads nodes, pods and volumes, as few as will do. The reads of one round run side by side, and
 * what they find decides the next round.
 */
final class WorkloadReader {
  /** Past this many nodes, one list of all pods is kinder to the server than a list for each. */
  private static final int MOST_NODES_ONE_BY_ONE = 96;

  /** Enough of a zone's nodes to tell that it has some, and most likely to find a usable one. */
  private static final int ZONE_SAMPLE = 10;

  private final ObjectReader store;
  private final Reads reads;
  private final Workloads decoder = new Workloads();

  /** Each waits for a read that has been started, and keeps its answer. */
  private final List<Runnable> underWay = new ArrayList<>();

  private boolean everyNode;
  private final Map<String, Node> nodesRead = new HashMap<>();
  private final Set<String> wholeZones = new HashSet<>();
  private final Set<String> nodesAsked = new HashSet<>();
  private Optional<Fact<Nodes>> unreadableNodes = Optional.empty();
  private Optional<Nodes> index = Optional.empty();

  private Optional<Pods> everyPod = Optional.empty();
  private final Map<String, Fact<List<Pod>>> podsByNode = new HashMap<>();
  private final Map<ObjectId, Fact<List<Pod>>> podsByGroup = new HashMap<>();

  private final Map<ObjectId, Fact<Volume>> volumes = new HashMap<>();
  private Fact<Map<String, Map<String, Long>>> attachLimits = Storage.UNREAD.attachLimits();

  WorkloadReader(ObjectReader store, Reads reads) {
    this.store = store;
    this.reads = reads;
  }

  /** Starts the first round. */
  void start(Needs needs) {
    if (needs.breadth() == Needs.Breadth.EVERY_NODE_AND_POD) {
      startEveryPod();
    } else {
      needs.disturbed().forEach(group -> startSitePods(group.id()));
    }
    everyNode = needs.breadth() != Needs.Breadth.ONE_GROUP;
    if (everyNode) {
      startNodes(Selection.ALL, node -> true);
      return;
    }
    List<Site> sites =
        Stream.concat(needs.proposals().stream(), needs.disturbed().stream())
            .map(Group::sites)
            .flatMap(List::stream)
            .toList();
    List<Map<String, String>> selectors =
        sites.stream().flatMap(site -> site.taintSelector().stream()).map(Located::value).toList();
    for (Selection selection : Selection.covering(selectors)) {
      startNodes(selection, node -> selectors.stream().anyMatch(node::matches));
    }
    sites.stream()
        .flatMap(site -> site.zone().stream())
        .map(Located::value)
        .distinct()
        .forEach(zone -> startZone(zone, Optional.of(ZONE_SAMPLE)));
  }

  /** Starts what has not been read yet, and says whether there was any. */
  boolean start(FollowUp wanted) {
    for (String zone : wanted.zones()) {
      if (!everyNode && wholeZones.add(zone)) {
        startZone(zone, Optional.empty());
      }
    }
    Set<String> nodes = Sets.difference(wanted.nodes(), nodesAsked).immutableCopy();
    nodesAsked.addAll(nodes);
    for (String name : nodes) {
      if (!everyNode && !nodesRead.containsKey(name)) {
        startNodes(Selection.byFields("metadata.name=" + name), node -> node.name().equals(name));
      }
    }
    if (everyPod.isEmpty() && nodes.size() > MOST_NODES_ONE_BY_ONE) {
      startEveryPod();
    } else if (everyPod.isEmpty()) {
      nodes.forEach(this::startPodsOn);
    }
    Set<ObjectId> claims = Sets.difference(wanted.claims(), volumes.keySet());
    if (volumes.isEmpty() && !claims.isEmpty()) {
      start(this::readAttachLimits, limits -> attachLimits = limits);
    }
    claims.forEach(claim -> start(() -> readVolume(claim), volume -> volumes.put(claim, volume)));
    return !underWay.isEmpty();
  }

  /** Waits for the round to end. */
  void await() {
    underWay.forEach(Runnable::run);
    underWay.clear();
  }

  Fact<Nodes> nodes() {
    if (index.isEmpty()) {
      index =
          Optional.of(
              everyNode
                  ? Nodes.whole(nodesRead.values())
                  : Nodes.some(nodesRead.values(), wholeZones));
    }
    return unreadableNodes.orElse(Fact.known(index.orElseThrow()));
  }

  Pods pods() {
    return everyPod.orElseGet(() -> Pods.some(podsByNode, podsByGroup));
  }

  Storage storage() {
    return new Storage(
        new Snapshot.Lookup<>("persistentvolumes", Map.copyOf(volumes)), attachLimits);
  }

  private void startZone(String zone, Optional<Integer> sample) {
    Map<String, String> label = Map.of(Node.ZONE_LABEL, zone);
    index = Optional.empty();
    for (Selection selection : Selection.covering(List.of(label))) {
      startNodes(sample.map(selection::sampled).orElse(selection), node -> node.matches(label));
    }
  }

  /** The predicate repeats the selection, for a store that does not apply it. */
  private void startNodes(Selection selection, Predicate<Node> wanted) {
    start(
        () ->
            store.list(
                Resource.NODES,
                NO_NAMESPACE,
                selection.without(Pruning.NODE),
                object -> Optional.of(decoder.node(object)).filter(wanted)),
        found -> {
          index = Optional.empty();
          found.use(
              nodes -> nodes.forEach(node -> nodesRead.put(node.name(), node)),
              gap -> unreadableNodes = Optional.of(Fact.unknown(gap)));
        });
  }

  private void startEveryPod() {
    start(
        () -> Pods.whole(readPods(NO_NAMESPACE, Selection.ALL, pod -> true)),
        pods -> everyPod = Optional.of(pods));
  }

  /**
   * Asks as a kubelet does. The server's cache has the pods by node, while etcd must be searched
   * through all of them for each node.
   */
  private void startPodsOn(String node) {
    Selection selection = Selection.byFields("spec.nodeName=" + node).fromCache(true);
    start(
        () -> readPods(NO_NAMESPACE, selection, pod -> pod.node().equals(Optional.of(node))),
        pods -> podsByNode.put(node, pods));
  }

  private void startSitePods(ObjectId group) {
    Predicate<Pod> its = pod -> SiteId.of(pod).map(SiteId::group).equals(Optional.of(group));
    podsByGroup.put(group, Fact.known(List.of())); // if its name is too long to be in a label
    for (Selection selection : Selection.covering(List.of(SiteId.podLabels(group)))) {
      start(
          () -> readPods(group.namespace(), selection, its), pods -> podsByGroup.put(group, pods));
    }
  }

  private Fact<List<Pod>> readPods(String namespace, Selection selection, Predicate<Pod> wanted) {
    return store.list(
        Resource.PODS,
        namespace,
        selection.without(Pruning.POD),
        object -> decoder.pod(object).filter(wanted));
  }

  private Fact<Volume> readVolume(ObjectId claim) {
    return store
        .get(Resource.CLAIMS, claim)
        .flatMap(
            found -> {
              Optional<String> name = found.flatMap(Volumes::boundBy);
              if (name.isEmpty()) {
                return Fact.known(found.isEmpty() ? new Volume.Missing() : new Volume.Unbound());
              }
              return store
                  .get(Resource.VOLUMES, new ObjectId(NO_NAMESPACE, name.get()))
                  .map(volume -> volume.map(Volumes::volume).orElse(new Volume.Missing()));
            });
  }

  private Fact<Map<String, Map<String, Long>>> readAttachLimits() {
    return store
        .list(Resource.CSI_NODES, NO_NAMESPACE, node -> Optional.of(Volumes.attachLimits(node)))
        .map(
            limits ->
                limits.stream()
                    .collect(
                        toMap(Map.Entry::getKey, Map.Entry::getValue, (first, twin) -> first)));
  }

  private <T> void start(Supplier<T> read, Consumer<T> keep) {
    Supplier<T> answer = reads.start(read);
    underWay.add(() -> keep.accept(answer.get()));
  }
}
