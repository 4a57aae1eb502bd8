package io.brprep.internal.bloodraven.eviction;

import static java.util.stream.Collectors.toSet;

import com.google.common.base.Suppliers;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.bloodraven.view.FollowUp;
import io.brprep.internal.bloodraven.view.Nodes;
import io.brprep.internal.bloodraven.view.Snapshot;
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
  private final Snapshot cluster;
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
  public Displacement(Disruption disruption, boolean demotionIsSure, Snapshot cluster) {
    this.disruption = disruption;
    this.surelyDemoted = disruption.demoted().filter(site -> demotionIsSure);
    this.cluster = cluster;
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
    return siteTroubles(new FollowUp());
  }

  /** One outcome for each site that may end up writable. This needs every node and pod. */
  public Fact<List<Outcome>> outcomes() {
    return cluster
        .nodes()
        .flatMap(
            nodes ->
                cluster
                    .pods()
                    .all()
                    .flatMap(pods -> restarts().flatMap(sites -> outcomes(nodes, pods, sites))));
  }

  /** Adds what must be read for the evictions and the sites and, if asked, for the outcomes. */
  public void want(FollowUp wanted, boolean outcomes) {
    if (cluster.nodes() instanceof Fact.Known<Nodes> nodes) {
      wanted.nodes().addAll(taint.newlyTainted(surelyDemoted, nodes.value()));
      siteTroubles(wanted);
      if (outcomes) {
        displaced(nodes.value())
            .use(
                pods -> pods.stream().filter(this::moves).forEach(wanted::addClaimsOf),
                reportedWithOutcomes -> {});
        // A site's volume may tie it to its node, and so take it out of the contest for others.
        if (dependsOnOrder()) {
          restarts()
              .use(sites -> sites.forEach(site -> wanted.addClaimsOf(site.next())), gap -> {});
        }
      }
    }
  }

  private boolean dependsOnOrder() {
    return outcomes()
        .fold(
            all ->
                all.stream()
                    .flatMap(outcome -> outcome.placement().troubles().stream())
                    .anyMatch(Trouble.DependsOnOrder.class::isInstance),
            gap -> false);
  }

  private Fact<Evictions> findEvictions() {
    if (!taintsNodes()) {
      return Fact.known(new Evictions(List.of(), List.of(), List.of()));
    }
    return cluster
        .nodes()
        .flatMap(
            nodes ->
                Evictions.from(
                    taint.newlyTainted(surelyDemoted, nodes), taint.taint(), cluster.pods()));
  }

  /** LimitRanges that could not be read are reported with the refusals. */
  private Fact<List<SiteRestart>> findRestarts() {
    if (replaced.isEmpty()) {
      return Fact.known(List.of());
    }
    LimitRanges ranges =
        resizes() ? limitRanges().fold(known -> known, gap -> NO_RANGES) : NO_RANGES;
    return cluster
        .pods()
        .ofSites(disruption.after().id())
        .map(
            running ->
                replaced.stream()
                    .map(
                        site ->
                            SiteRestart.of(
                                site, disruption.before(), disruption.after(), running, ranges))
                    .toList());
  }

  private Fact<List<Trouble>> siteTroubles(FollowUp wanted) {
    if (replaced.isEmpty()) {
      return Fact.known(List.of());
    }
    // The sites' nodes are wanted in the same round as the evictions, so these may be unread yet.
    Set<ObjectId> evicted =
        evictions()
            .fold(known -> known.pods().stream().map(Pod::id).collect(toSet()), gap -> Set.of());
    Fact<List<Trouble>> troubles =
        cluster
            .nodes()
            .flatMap(
                nodes ->
                    restarts()
                        .flatMap(
                            sites ->
                                new SiteReturns(disruption, sites, evicted, nodes, cluster, wanted)
                                    .troubles()));
    return evictions().flatMap(known -> troubles);
  }

  private Fact<List<Outcome>> outcomes(Nodes nodes, List<Pod> pods, List<SiteRestart> sites) {
    return displaced(nodes)
        .map(
            displaced -> {
              int evicted = (int) displaced.stream().filter(this::moves).count();
              List<Outcome> outcomes = new ArrayList<>();
              for (String primary : disruption.primaries()) {
                List<Node> after = taint.nodesUnder(primary, nodes);
                Set<String> opened =
                    disruption.demoted().isPresent() ? taint.openedFor(primary, nodes) : Set.of();
                List<Pod> returning =
                    DaemonSets.returningTo(
                        after.stream().filter(node -> opened.contains(node.name())).toList(), pods);
                var waves =
                    new PlacementOrder(disruption, sites, nodes.all(), pods, cluster.storage());
                outcomes.add(new Outcome(primary, evicted, waves.end(after, displaced, returning)));
              }
              return outcomes;
            });
  }

  /** The evicted pods, those that a failover under Recreate would add, and a drained node's. */
  private Fact<Set<Pod>> displaced(Nodes nodes) {
    Fact<Evictions> byTaint =
        surelyDemoted.equals(disruption.demoted())
            ? evictions()
            : Evictions.from(
                taint.newlyTainted(disruption.demoted(), nodes), taint.taint(), cluster.pods());
    return byTaint.flatMap(
        evicted ->
            cluster
                .pods()
                .on(disruption.drainedNode().stream().toList())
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
    return cluster.limitRanges().get(disruption.after().id().namespace()).map(LimitRanges::new);
  }
}
