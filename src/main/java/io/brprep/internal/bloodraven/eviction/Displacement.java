package io.brprep.internal.bloodraven.eviction;

import com.google.common.base.Suppliers;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.bloodraven.pods.NamespaceView;
import io.brprep.internal.bloodraven.view.ClusterView;
import io.brprep.internal.bloodraven.view.WorkloadView;
import io.brprep.internal.core.Fact;
import io.brprep.internal.kubernetes.objects.Pod;
import io.brprep.internal.kubernetes.podadmission.LimitDefaults;
import io.brprep.internal.kubernetes.scheduler.Trouble;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The pods that one group's change displaces. {@link Relocation} says whether they find a node. */
public final class Displacement {

  private final Disruption disruption;
  private final Optional<String> surelyDemoted;
  private final ClusterView cluster;
  private final WorkloadView workloads;
  private final TaintMoves taint;
  private final List<Site> replaced;
  private final Supplier<Fact<Evictions>> evictions = Suppliers.memoize(this::findEvictions);
  private final Supplier<Fact<List<SiteRestart>>> restarts = Suppliers.memoize(this::findRestarts);
  private final Supplier<Fact<List<Trouble>>> evictedInTrouble =
      Suppliers.memoize(this::findEvictedInTrouble);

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
        || disruption.emptiesNodes()
        || taint.widens();
  }

  /** Whether nodes get the taint, by a demotion or by an edit. */
  public boolean taintsNodes() {
    return surelyDemoted.isPresent() || taint.widens();
  }

  public Fact<Evictions> evictions() {
    return evictions.get();
  }

  /** The pods that a drain asks the API server to evict. */
  public Fact<List<Pod>> drained() {
    return workloads.podsOn(disruption.drainedNodes()).map(Evictions::evictedByDrain);
  }

  /** The sites that get a new pod, in the order in which they do. */
  public List<Site> replaced() {
    return replaced;
  }

  /** The same sites, each with its present pod and its next. */
  public Fact<List<SiteRestart>> restarts() {
    return restarts.get();
  }

  /** The troubles of the sites by themselves. This needs only their own nodes to be read. */
  public Fact<List<Trouble>> siteTroubles() {
    if (replaced.isEmpty()) {
      return Fact.known(List.of());
    }
    Fact<List<Pod>> evicted = evictions().map(Evictions::pods);
    Fact<List<Trouble>> troubles =
        restarts()
            .flatMap(sites -> new SiteReturns(disruption, sites, evicted, workloads).troubles());
    return evicted.flatMap(known -> troubles);
  }

  /** The evicted pods that are not sure of a node, if this group moves by itself. */
  public Fact<List<Trouble>> evictedInTrouble() {
    return evictedInTrouble.get();
  }

  /** One for each site that may end up writable. */
  Fact<List<GroupMove>> possibleMoves() {
    Optional<String> demoted = disruption.demoted();
    return restarts()
        .map(
            sites ->
                disruption.primaries().stream()
                    .map(site -> new GroupMove(disruption, sites, demoted, Optional.of(site)))
                    .toList());
  }

  /** The same, but without a failover that merely may follow. */
  Fact<List<GroupMove>> plannedMoves() {
    if (surelyDemoted.isPresent()) {
      return possibleMoves();
    }
    Optional<String> active = disruption.before().activeSite();
    return restarts()
        .map(sites -> List.of(new GroupMove(disruption, sites, Optional.empty(), active)));
  }

  private Fact<List<Trouble>> findEvictedInTrouble() {
    return new Relocation(List.of(this), cluster).evictedInTrouble();
  }

  private Fact<Evictions> findEvictions() {
    if (!taintsNodes()) {
      return Fact.known(new Evictions(List.of(), List.of(), List.of()));
    }
    return taint
        .newlyTainted(surelyDemoted, workloads)
        .flatMap(nodes -> Evictions.from(nodes, taint.taint(), workloads));
  }

  /** LimitRanges that could not be read are reported by site-pod-refused. */
  private Fact<List<SiteRestart>> findRestarts() {
    if (replaced.isEmpty()) {
      return Fact.known(List.of());
    }
    List<LimitDefaults> defaults =
        new NamespaceView(cluster, disruption.after().id().namespace())
            .limitDefaults()
            .fold(known -> known, gap -> List.of());
    return workloads
        .podsOfSites(disruption.after().id())
        .map(
            running ->
                replaced.stream()
                    .map(
                        site ->
                            SiteRestart.of(
                                site, disruption.before(), disruption.after(), running, defaults))
                    .toList());
  }
}
