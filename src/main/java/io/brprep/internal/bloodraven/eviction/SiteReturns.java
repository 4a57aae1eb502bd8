package io.brprep.internal.bloodraven.eviction;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import io.brprep.internal.bloodraven.view.WorkloadView;
import io.brprep.internal.core.Fact;
import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.Pod;
import io.brprep.internal.kubernetes.objects.Storage;
import io.brprep.internal.kubernetes.scheduler.Scheduler;
import io.brprep.internal.kubernetes.scheduler.Trouble;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Whether each restarted site has a node to return to. Most fit the node that they leave, so that
 * is tried first. Only for a site that does not are its zone and its volume read.
 *
 * @param evicted the pods that have left by the time the former primary restarts
 */
record SiteReturns(
    Disruption disruption, List<SiteRestart> sites, Fact<List<Pod>> evicted, WorkloadView cluster) {

  Fact<List<Trouble>> troubles() {
    return Fact.all(sites.stream().map(this::likelyNode).toList())
        .flatMap(
            nodes -> {
              Set<String> likely =
                  nodes.stream().flatMap(Optional::stream).collect(toCollection(TreeSet::new));
              return tryOn(likely, List.of(), Fact.known(Storage.UNREAD))
                  .flatMap(
                      troubles ->
                          troubles.isEmpty() ? Fact.known(troubles) : tryZones(likely, troubles));
            });
  }

  private Fact<Optional<String>> likelyNode(SiteRestart site) {
    if (site.next().node().isPresent() || site.zone().isEmpty()) {
      return Fact.known(site.next().node());
    }
    return cluster.someNodesIn(site.zone().get()).map(nodes -> usable(nodes, site).findFirst());
  }

  private Fact<List<Trouble>> tryZones(Set<String> likely, List<Trouble> troubles) {
    Set<Pod> troubled = troubles.stream().map(Trouble::pod).collect(toSet());
    List<SiteRestart> moving =
        sites.stream().filter(site -> troubled.contains(site.next())).toList();
    List<Fact<List<Node>>> zones =
        moving.stream()
            .map(site -> site.zone().map(cluster::nodesIn).orElse(Fact.known(List.of())))
            .toList();
    Fact<Storage> storage = cluster.storageFor(troubled);
    return Fact.all(zones)
        .flatMap(
            nodes -> {
              Set<String> candidates = new TreeSet<>(likely);
              for (int i = 0; i < moving.size(); i++) {
                usable(nodes.get(i), moving.get(i)).forEach(candidates::add);
              }
              return tryOn(
                  candidates,
                  nodes.stream()
                      .flatMap(List::stream)
                      .sorted(Comparator.comparing(Node::name))
                      .toList(),
                  storage);
            });
  }

  /** The others refuse the sites whatever runs on them, and are there to say why. */
  private Fact<List<Trouble>> tryOn(
      Set<String> candidates, List<Node> others, Fact<Storage> storage) {
    Fact<List<Pod>> residents = cluster.podsOn(candidates);
    Fact<List<Node>> nodes =
        Fact.all(candidates.stream().map(cluster::node).toList())
            .map(
                found ->
                    Stream.concat(
                            found.stream().flatMap(Optional::stream),
                            others.stream()
                                .filter(node -> !candidates.contains(node.name()))
                                .distinct())
                        .toList());
    return nodes.flatMap(
        view ->
            evicted.flatMap(
                gone ->
                    residents.flatMap(
                        pods -> storage.map(volumes -> place(view, pods, volumes, gone)))));
  }

  /** Places the sites alone, as if the evicted pods had vanished. */
  private List<Trouble> place(List<Node> nodes, List<Pod> pods, Storage storage, List<Pod> gone) {
    var move = new GroupMove(disruption, sites, disruption.demoted(), Optional.empty());
    var order = new PlacementOrder(List.of(move), nodes, pods, storage);
    List<Trouble> troubles = new ArrayList<>(order.followerTroubles());
    troubles.addAll(Scheduler.place(order.lastScene(gone, List.of()), pod -> false).troubles());
    return troubles;
  }

  private static Stream<String> usable(List<Node> nodes, SiteRestart site) {
    return nodes.stream().filter(node -> Scheduler.admits(node, site.next())).map(Node::name);
  }
}
