package io.brprep.internal.bloodraven.view;

import static java.util.stream.Collectors.toCollection;

import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import io.brprep.internal.kubernetes.objects.Job;
import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.Pod;
import io.brprep.internal.kubernetes.objects.Storage;
import io.brprep.internal.kubernetes.objects.Volume;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * The nodes, pods and volumes of a {@link ClusterView}. A question about some nodes reads those
 * alone, unless all are read anyway. Nodes come in the order of their names.
 */
public final class WorkloadView {
  private final ClusterView cluster;

  WorkloadView(ClusterView cluster) {
    this.cluster = cluster;
  }

  public Fact<List<Node>> allNodes() {
    return cluster.ask(NodeTopics.ALL).map(Nodes::all);
  }

  /** The nodes that have every label. */
  public Fact<List<Node>> nodesMatching(Map<String, String> selector) {
    return part(NodeTopics.ALL, Nodes::matching, NodeTopics.LABELLED, selector);
  }

  public Fact<List<Node>> nodesIn(String zone) {
    return nodesMatching(Map.of(Node.ZONE_LABEL, zone));
  }

  /** A few of a zone's nodes, or more. It is empty only if the zone has none. */
  public Fact<List<Node>> someNodesIn(String zone) {
    return part(NodeTopics.ALL, Nodes::inZone, NodeTopics.SAMPLE_OF_ZONE, zone);
  }

  /** The names of the nodes that are tainted while these sites are not writable, in order. */
  public Fact<Set<String>> taintedFor(Stream<Site> sites) {
    return Fact.all(
            sites
                .flatMap(site -> site.taintSelector().stream())
                .map(selector -> nodesMatching(selector.value()))
                .toList())
        .map(
            lists ->
                lists.stream()
                    .flatMap(List::stream)
                    .map(Node::name)
                    .collect(toCollection(TreeSet::new)));
  }

  /**
   * Known to be empty if there is no such node. One that another list has shown is not read again.
   */
  public Fact<Optional<Node>> node(String name) {
    Optional<Node> seen =
        Stream.concat(
                cluster.answered(NodeTopics.SAMPLE_OF_ZONE).values().stream(),
                cluster.answered(NodeTopics.LABELLED).values().stream())
            .flatMap(list -> list.fold(List::stream, gap -> Stream.<Node>empty()))
            .filter(node -> node.name().equals(name))
            .findFirst();
    return seen.isPresent()
        ? Fact.known(seen)
        : part(NodeTopics.ALL, Nodes::named, NodeTopics.NAMED, name);
  }

  /** Those that wait for a node included. */
  public Fact<List<Pod>> allPods() {
    return cluster.ask(PodTopics.ALL).map(Pods::all);
  }

  /** Unknown unless the pods of each of the nodes are known. */
  public Fact<List<Pod>> podsOn(Collection<String> nodes) {
    return Fact.all(
            nodes.stream()
                .map(node -> part(PodTopics.ALL, Pods::on, PodTopics.ON_NODE, node))
                .toList())
        .map(lists -> lists.stream().flatMap(List::stream).toList());
  }

  /** The MySQL pods of a group; {@link SiteId#of} tells their sites. */
  public Fact<List<Pod>> podsOfSites(ObjectId group) {
    return part(PodTopics.ALL, Pods::ofSites, PodTopics.OF_GROUP, group);
  }

  /** Known to be empty if there is no such Job. */
  public Fact<Optional<Job>> job(ObjectId id) {
    return cluster.ask(PodTopics.JOBS, id);
  }

  public Fact<Volume> volumeOf(ObjectId claim) {
    return cluster.ask(PodTopics.VOLUME_OF_CLAIM, claim);
  }

  /**
   * What the scheduler needs to move these pods, and whatever else has been read of volumes. It is
   * known once all that has been tried, so that nobody places pods in vain; a read that failed is
   * unknown inside it.
   */
  public Fact<Storage> storageFor(Collection<Pod> pods) {
    List<Fact<?>> asked = new ArrayList<>();
    for (Pod pod : pods) {
      pod.scheduling()
          .claims()
          .forEach(claim -> asked.add(volumeOf(new ObjectId(pod.id().namespace(), claim))));
    }
    if (!asked.isEmpty()) {
      asked.add(cluster.ask(PodTopics.ATTACH_LIMITS));
    }
    for (Fact<?> fact : asked) {
      if (fact instanceof Fact.Unknown<?> unknown && unknown.gap().cause() == Gap.Cause.UNREAD) {
        return Fact.unknown(unknown.gap());
      }
    }
    return Fact.known(
        new Storage(
            cluster.answered(PodTopics.VOLUME_OF_CLAIM),
            cluster
                .answered(PodTopics.ATTACH_LIMITS)
                .getOrDefault(Topic.Whole.CLUSTER, Storage.UNREAD.attachLimits())));
  }

  private <W, K, V> Fact<V> part(
      Topic<Topic.Whole, W> whole, BiFunction<W, K, V> pick, Topic<K, V> part, K key) {
    Fact<W> all = cluster.answered(whole).get(Topic.Whole.CLUSTER);
    return all == null ? cluster.ask(part, key) : all.map(known -> pick.apply(known, key));
  }
}
