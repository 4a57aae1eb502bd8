package io.brprep.internal.bloodraven.eviction;

import static java.util.stream.Collectors.toSet;

import com.google.common.base.Suppliers;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.bloodraven.view.ClusterView;
import io.brprep.internal.bloodraven.view.WorkloadView;
import io.brprep.internal.core.Fact;
import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.Pod;
import io.brprep.internal.kubernetes.scheduler.DaemonSets;
import io.brprep.internal.kubernetes.scheduler.LimitRanges;
import io.brprep.internal.kubernetes.scheduler.Placement;
import io.brprep.internal.kubernetes.scheduler.Trouble;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The pods that a change displaces, and whether they find a node. */
public final class Displacement {
  private static final LimitRanges NO_RANGES = new LimitRanges(List.of());

  private final Disruption disruption;
  private final Optional<String> surelyDemoted;
  private final ClusterView cluster;
  private final WorkloadView workloads;
  private final TaintMoves taint;
  private final List<Site> replaced;
  private final Supplier<Fact<Evictions>> evictions = Suppliers.memoize(this::findEvictions);
  private final Supplier<Fact<List<SiteRestart>>> restarts = Suppliers.memoize(this::findRestarts);

  /** A new pod that the API server will not create. */
  public record Refusal(Site site, LimitRanges.Breach breach) {}

  /**
   * Where the pods go if one site ends up writable.
   *
   * @param evicted how many of the displaced pods need another node
   */
  public record Outcome(String primary, int evicted, Placement placement) {}

  /** The flag is false under Recreate, where a failover may follow but is not planned. */
  public Displacement(Disruption disruption, boolean demotionIsSure, ClusterView cluster) {
    this.disruption = disruption;
    this.surelyDemoted = disruption.demoted().filter(site -> demotionIsSure);
    this.cluster = cluster;
    this.workloads = cluster.workloads();
    taint = new TaintMoves(disruption.before(), disruption.after());
    Group after = disruption.after();
    Stream<Site> added =
        after.sitesByName().values().stream()
            .filter(site -> disruption.before().site(site.name()).isEmpty());
    replaced =
        Stream.concat(
                added, disruption.restarted().stream().flatMap(name -> after.site(name).stream()))
            .distinct()
            .toList();
  }

  public Disruption disruption() {
    return disruption;
  }

  /** Whether any pod may have to be placed. */
  public boolean movesPods() {
    return !replaced.isEmpty()
        || disruption.demoted().isPresent()
        || disruption.drainedNode().isPresent()
        || taint.widens();
  }

  /** Whether nodes get the taint, by a demotion or by an edit. */
  public boolean taintsNodes() {
    return surelyDemoted.isPresent() || taint.widens();
  }

  /** Whether a site's new pod has other containers or resources than its old one. */
  public boolean resizes() {
    return resized().findAny().isPresent();
  }

  public Fact<Evictions> evictions() {
    return evictions.get();
  }

  /** The sites that get a new pod, in the order in which they do. */
  public Fact<List<SiteRestart>> restarts() {
    return restarts.get();
  }

  public Fact<List<Refusal>> refusals() {
    if (!resizes()) {
      return Fact.known(List.of());
    }
    return limitRanges()
        .map(
            ranges ->
                resized()
                    .flatMap(
                        site ->
                            ranges.breaches(disruption.after().containers(site)).stream()
                                .map(breach -> new Refusal(site, breach)))
                    .toList());
  }

  /** The troubles of the sites by themselves. This needs only their own nodes to be read. */
  public Fact<List<Trouble>> siteTroubles() {
    if (replaced.isEmpty()) {
      return Fact.known(List.of());
    }
    Fact<Set<ObjectId>> evicted =
        evictions().map(known -> known.pods().stream().map(Pod::id).collect(toSet()));
    Fact<List<Trouble>> troubles =
        restarts()
            .flatMap(sites -> new SiteReturns(disruption, sites, evicted, workloads).troubles());
    return evicted.flatMap(known -> troubles);
  }

  /** One outcome for each site that may end up writable. This needs every node and pod. */
  public Fact<List<Outcome>> outcomes() {
    Fact<List<Node>> allNodes = workloads.allNodes();
    Fact<List<Pod>> allPods = workloads.allPods();
    return allNodes.flatMap(
        nodes ->
            allPods.flatMap(
                pods ->
                    restarts()
                        .flatMap(
                            sites ->
                                displaced()
                                    .flatMap(
                                        displaced -> outcomes(nodes, pods, sites, displaced)))));
  }

  private Fact<Evictions> findEvictions() {
    return taintsNodes()
        ? evictedIfDemoting(surelyDemoted)
        : Fact.known(new Evictions(List.of(), List.of(), List.of()));
  }

  private Fact<Evictions> evictedIfDemoting(Optional<String> site) {
    return taint
        .newlyTainted(site, workloads)
        .flatMap(nodes -> Evictions.from(nodes, taint.taint(), workloads));
  }

  /** LimitRanges that could not be read are reported with the refusals. */
  private Fact<List<SiteRestart>> findRestarts() {
    if (replaced.isEmpty()) {
      return Fact.known(List.of());
    }
    LimitRanges ranges =
        resizes() ? limitRanges().fold(known -> known, gap -> NO_RANGES) : NO_RANGES;
    return workloads
        .podsOfSites(disruption.after().id())
        .map(
            running ->
                replaced.stream()
                    .map(
                        site ->
                            SiteRestart.of(
                                site, disruption.before(), disruption.after(), running, ranges))
                    .toList());
  }

  private Fact<List<Outcome>> outcomes(
      List<Node> nodes, List<Pod> pods, List<SiteRestart> sites, Set<Pod> displaced) {
    List<Pod> moving = displaced.stream().filter(this::moves).toList();
    return workloads
        .storageFor(moving)
        .flatMap(
            storage -> {
              List<Outcome> outcomes = new ArrayList<>();
              for (String primary : disruption.primaries()) {
                List<Node> after = taint.nodesUnder(primary, nodes);
                List<Node> opened =
                    disruption.demoted().isPresent() ? taint.openedFor(primary, after) : List.of();
                var order = new PlacementOrder(disruption, sites, nodes, pods, storage);
                outcomes.add(
                    new Outcome(
                        primary,
                        moving.size(),
                        order.end(after, displaced, DaemonSets.returningTo(opened, pods))));
              }
              // A site's volume may tie it to its node, and so take it out of the contest for
              // others.
              return dependsOnOrder(outcomes)
                  ? workloads
                      .storageFor(sites.stream().map(SiteRestart::next).toList())
                      .map(read -> outcomes)
                  : Fact.known(outcomes);
            });
  }

  private static boolean dependsOnOrder(List<Outcome> outcomes) {
    return outcomes.stream()
        .flatMap(outcome -> outcome.placement().troubles().stream())
        .anyMatch(Trouble.DependsOnOrder.class::isInstance);
  }

  /** The evicted pods, those that a failover under Recreate would add, and a drained node's. */
  private Fact<Set<Pod>> displaced() {
    Fact<Evictions> byTaint =
        surelyDemoted.equals(disruption.demoted())
            ? evictions()
            : evictedIfDemoting(disruption.demoted());
    return byTaint.flatMap(
        evicted ->
            workloads
                .podsOn(disruption.drainedNode().stream().toList())
                .map(
                    drained -> {
                      Set<Pod> all = new LinkedHashSet<>(evicted.pods());
                      drained.stream().filter(pod -> !pod.belongsToNode()).forEach(all::add);
                      return all;
                    }));
  }

  /** Whether a displaced pod needs another node, and is not counted among the sites. */
  private boolean moves(Pod pod) {
    return !pod.belongsToNode()
        && restarts()
            .fold(
                sites -> sites.stream().noneMatch(site -> site.next().id().equals(pod.id())),
                gap -> true);
  }

  private Stream<Site> resized() {
    Group before = disruption.before();
    return replaced.stream()
        .filter(
            site ->
                !before
                    .site(site.name())
                    .map(before::containers)
                    .equals(Optional.of(disruption.after().containers(site))));
  }

  private Fact<LimitRanges> limitRanges() {
    return cluster.limitRanges(disruption.after().id().namespace()).map(LimitRanges::new);
  }
}
