package io.brprep.internal.bloodraven.eviction;

import static java.util.stream.Collectors.toSet;

import io.brprep.internal.bloodraven.view.FollowUp;
import io.brprep.internal.bloodraven.view.Nodes;
import io.brprep.internal.bloodraven.view.Snapshot;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.Pod;
import io.brprep.internal.kubernetes.scheduler.Scheduler;
import io.brprep.internal.kubernetes.scheduler.Trouble;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Whether each restarted site has a node to return to. Most fit the node that they leave, so that
 * is tried first. Only for a site that does not are its zone and its volume read.
 *
 * @param evicted the pods that have left by the time the former primary restarts
 * @param wanted gets what must be read before there is an answer
 */
record SiteReturns(
    Disruption disruption,
    List<SiteRestart> sites,
    Set<ObjectId> evicted,
    Nodes nodes,
    Snapshot cluster,
    FollowUp wanted) {

  Fact<List<Trouble>> troubles() {
    Set<String> likely = new TreeSet<>();
    for (SiteRestart site : sites) {
      site.next().node().or(() -> usable(site).findFirst()).ifPresent(likely::add);
    }
    return tryOn(likely, Set.of())
        .flatMap(
            troubles -> troubles.isEmpty() ? Fact.known(troubles) : tryZones(likely, troubles));
  }

  private Fact<List<Trouble>> tryZones(Set<String> likely, List<Trouble> troubles) {
    Set<Pod> troubled = troubles.stream().map(Trouble::pod).collect(toSet());
    Set<String> candidates = new TreeSet<>(likely);
    Set<String> zoneNodes = new TreeSet<>();
    boolean complete = true;
    for (SiteRestart site : sites) {
      if (troubled.contains(site.next())) {
        wanted.addClaimsOf(site.next());
        site.zone().ifPresent(wanted.zones()::add);
        complete &= site.zone().map(nodes::hasAllOf).orElse(true);
        usable(site).forEach(candidates::add);
        inZone(site).map(Node::name).forEach(zoneNodes::add);
      }
    }
    return complete ? tryOn(candidates, zoneNodes) : Fact.unknown(Gap.offline("nodes"));
  }

  /** The others refuse the sites whatever runs on them, and are there to say why. */
  private Fact<List<Trouble>> tryOn(Set<String> candidates, Set<String> others) {
    wanted.nodes().addAll(candidates);
    List<Node> view =
        Stream.concat(candidates.stream(), others.stream())
            .distinct()
            .flatMap(name -> nodes.named(name).stream())
            .toList();
    return cluster
        .pods()
        .on(candidates)
        .map(
            pods ->
                new PlacementOrder(disruption, sites, view, pods, cluster.storage())
                    .endWithout(view, evicted));
  }

  private Stream<String> usable(SiteRestart site) {
    return inZone(site).filter(node -> Scheduler.admits(node, site.next())).map(Node::name);
  }

  private Stream<Node> inZone(SiteRestart site) {
    return site.zone().stream().flatMap(nodes::inZone);
  }
}
