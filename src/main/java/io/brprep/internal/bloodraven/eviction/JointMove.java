package io.brprep.internal.bloodraven.eviction;

import static java.util.stream.Collectors.toSet;

import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.bloodraven.group.SiteWorkload;
import io.brprep.internal.bloodraven.view.WorkloadView;
import io.brprep.internal.core.Fact;
import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.Pod;
import io.brprep.internal.kubernetes.objects.Storage;
import io.brprep.internal.kubernetes.scheduler.Locality;
import io.brprep.internal.kubernetes.scheduler.Placement;
import io.brprep.internal.kubernetes.scheduler.Scene;
import io.brprep.internal.kubernetes.scheduler.Scheduler;
import io.brprep.internal.kubernetes.scheduler.Trouble;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Some groups that move together, each in one certain way, and the pods that this displaces. It
 * sets the scene on as few nodes as the caller asks for.
 *
 * @param evicted every pod that loses its node
 * @param replacements those of them that need another, and are not among the sites
 */
record JointMove(
    List<GroupMove> moves, Occupancy cluster, Set<Pod> evicted, List<Pod> replacements) {
  /** A selector's nodes are sampled once they are this many more than twice the arrivals. */
  private static final int SPARE_NODES = 32;

  /**
   * Some of the cluster's nodes.
   *
   * @param hasAllSelected whether they include every node that the pods in question select
   */
  record Area(Set<String> nodes, boolean hasAllSelected) {}

  static Fact<JointMove> of(List<GroupMove> moves, Occupancy cluster) {
    Set<ObjectId> sites =
        moves.stream()
            .flatMap(move -> move.sites().stream())
            .map(site -> site.next().id())
            .collect(toSet());
    return Fact.all(moves.stream().map(move -> evictedBy(move, cluster)).toList())
        .map(
            lists -> {
              Set<Pod> evicted = new LinkedHashSet<>();
              lists.forEach(evicted::addAll);
              return new JointMove(
                  moves,
                  cluster,
                  evicted,
                  evicted.stream()
                      .filter(pod -> !pod.belongsToNode() && !sites.contains(pod.id()))
                      .toList());
            });
  }

  List<SiteRestart> sites() {
    return moves.stream().flatMap(move -> move.sites().stream()).toList();
  }

  /** The same move, with each site that can take its old place doing so. */
  JointMove withSitesInPlace() {
    List<GroupMove> inPlace = new ArrayList<>();
    for (GroupMove move : moves) {
      List<SiteRestart> sites = move.sites().stream().map(SiteRestart::inPlace).toList();
      inPlace.add(new GroupMove(move.disruption(), sites, move.demoted(), move.primary()));
    }
    return new JointMove(inPlace, cluster, evicted, replacements);
  }

  /** The pods that must be placed. */
  List<Pod> arrivals() {
    return Stream.concat(sites().stream().map(SiteRestart::next), replacements.stream()).toList();
  }

  /** Whether none of those has a rule that spans nodes. */
  boolean isLocal() {
    return arrivals().stream().allMatch(Locality::isLocal);
  }

  /** The nodes of the sites that end up writable, and those on which sites restart. */
  Fact<Area> nearest() {
    return around(
        moves.stream()
            .flatMap(move -> move.primary().flatMap(move.disruption().after()::site).stream()));
  }

  /**
   * The nodes whose taints the move changes, those on which sites restart, and all that a rule
   * which spans nodes needs to see. Finding those reads every node and pod.
   */
  Fact<Area> withAllInSight() {
    Fact<Area> own =
        around(moves.stream().flatMap(move -> move.disruption().after().sites().stream()));
    Fact<List<Node>> allNodes = cluster.allNodes();
    Fact<List<Pod>> allPods = cluster.allPods();
    return own.flatMap(
        area -> allNodes.flatMap(nodes -> allPods.map(pods -> withWitnesses(area, nodes, pods))));
  }

  /** That area with the nodes that these pods select, or plenty of them if there are very many. */
  Fact<Area> widened(Area area, List<Pod> seekers) {
    Map<Map<String, String>, Pod> bySelector = new LinkedHashMap<>();
    seekers.forEach(pod -> bySelector.putIfAbsent(pod.scheduling().nodeSelector(), pod));
    List<Pod> examples = List.copyOf(bySelector.values());
    int plenty = 2 * arrivals().size() + SPARE_NODES;
    return Fact.all(bySelector.keySet().stream().map(this::selectedBy).toList())
        .map(
            lists -> {
              Set<String> nodes = new TreeSet<>(area.nodes());
              for (int index = 0; index < lists.size(); index++) {
                Pod example = examples.get(index);
                boolean takesAll = lists.get(index).size() <= plenty;
                lists.get(index).stream()
                    .filter(node -> takesAll || Scheduler.admits(cluster.now(node), example))
                    .limit(plenty)
                    .forEach(node -> nodes.add(node.name()));
              }
              return new Area(nodes, lists.stream().allMatch(list -> list.size() <= plenty));
            });
  }

  /** The order on an area. The rivals are pods from outside it that may want its nodes. */
  Fact<PlacementOrder> orderOn(Area area, List<Pod> rivals) {
    Fact<List<Pod>> pods =
        cluster
            .podsOn(area.nodes())
            .map(
                residents ->
                    Stream.concat(residents.stream(), rivals.stream()).distinct().toList());
    return order(cluster.nodes(area.nodes()), pods);
  }

  Fact<PlacementOrder> orderEverywhere() {
    return order(cluster.allNodes(), cluster.allPods());
  }

  Scene lastScene(PlacementOrder order) {
    return order.lastScene(evicted, replacements);
  }

  /** Where the replacements go, with the troubles of every site as well. */
  Placement place(PlacementOrder order) {
    Placement last = Scheduler.place(lastScene(order), evicted::contains);
    List<Trouble> troubles =
        Stream.concat(order.followerTroubles().stream(), last.troubles().stream())
            .distinct()
            .toList();
    return new Placement(troubles, last.usableNodes(), last.left());
  }

  /**
   * Reads the sites' volumes if the placement is in doubt. A volume may tie a site to its node, and
   * so take it out of the contest for others, or it may let the site go elsewhere.
   */
  Fact<Placement> withSiteVolumes(Placement placement) {
    if (placement.troubles().stream().allMatch(Trouble::isCertain)) {
      return Fact.known(placement);
    }
    return cluster
        .asRead()
        .storageFor(sites().stream().map(SiteRestart::next).toList())
        .map(read -> placement);
  }

  private Fact<Area> around(Stream<Site> someSites) {
    return cluster
        .asRead()
        .taintedFor(someSites)
        .map(
            selected -> {
              Set<String> nodes = new TreeSet<>(selected);
              sites().forEach(site -> site.next().node().ifPresent(nodes::add));
              return new Area(nodes, false);
            });
  }

  private Area withWitnesses(Area own, List<Node> nodes, List<Pod> pods) {
    Set<String> names = new TreeSet<>(own.nodes());
    evicted.forEach(pod -> pod.node().ifPresent(names::add));
    moves.forEach(move -> names.addAll(move.disruption().drainedNodes()));
    Set<String> changed = Set.copyOf(names);
    List<Node> others = nodes.stream().filter(node -> !changed.contains(node.name())).toList();
    names.addAll(Locality.witnesses(arrivals(), others, pods));
    return new Area(names, false);
  }

  private Fact<List<Node>> selectedBy(Map<String, String> selector) {
    WorkloadView read = cluster.asRead();
    return selector.isEmpty() ? read.allNodes() : read.nodesMatching(selector);
  }

  private Fact<PlacementOrder> order(Fact<List<Node>> nodes, Fact<List<Pod>> pods) {
    Fact<Storage> storage = cluster.asRead().storageFor(replacements);
    return nodes.flatMap(
        someNodes ->
            pods.flatMap(
                somePods ->
                    storage.map(
                        volumes -> new PlacementOrder(moves, someNodes, somePods, volumes))));
  }

  private static Fact<List<Pod>> evictedBy(GroupMove move, Occupancy cluster) {
    TaintMoves taint = move.taintMoves();
    Fact<List<Pod>> byTaint =
        taint
            .newlyTainted(move.demoted(), cluster.asRead())
            .flatMap(cluster::podsOn)
            .map(pods -> Evictions.evictedBy(taint.taint(), pods));
    Fact<List<Pod>> drained =
        cluster.podsOn(move.disruption().drainedNodes()).map(Evictions::evictedByDrain);
    Fact<List<Pod>> lost = lostWithZone(move, cluster);
    return Fact.all(List.of(byTaint, drained, lost))
        .map(
            lists ->
                lists.stream()
                    .flatMap(List::stream)
                    .filter(pod -> move.disruption().lostZone().isEmpty() || !isOfASite(pod))
                    .toList());
  }

  /** The pods on the group's own nodes there. What else a zone holds is no matter of one group. */
  private static Fact<List<Pod>> lostWithZone(GroupMove move, Occupancy cluster) {
    Disruption disruption = move.disruption();
    if (disruption.lostZone().isEmpty()) {
      return Fact.known(List.of());
    }
    return cluster
        .asRead()
        .taintedFor(disruption.after().sites().stream())
        .flatMap(cluster::nodes)
        .map(nodes -> nodes.stream().filter(disruption::loses).map(Node::name).toList())
        .flatMap(cluster::podsOn)
        .map(Evictions::evictedByDrain);
  }

  private static boolean isOfASite(Pod pod) {
    return SiteWorkload.of(pod.id().namespace(), pod.labels()).isPresent();
  }
}
