package io.brprep.internal.bloodraven.eviction;

import com.google.common.collect.Lists;
import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.Pod;
import io.brprep.internal.kubernetes.objects.Scheduling;
import io.brprep.internal.kubernetes.objects.Storage;
import io.brprep.internal.kubernetes.scheduler.Arrival;
import io.brprep.internal.kubernetes.scheduler.Placement;
import io.brprep.internal.kubernetes.scheduler.Scene;
import io.brprep.internal.kubernetes.scheduler.Scheduler;
import io.brprep.internal.kubernetes.scheduler.Trouble;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Puts a change's pods before the scheduler in the order that the operator fixes. The followers
 * restart one by one, while every application is still in its place. Then the taint moves, and the
 * evicted pods and the former primary look for nodes together.
 */
final class PlacementOrder {
  private final Optional<String> drained;
  private final Storage storage;
  private final Node.Taint taint;
  private final List<Pod> pods;
  private final List<SiteRestart> last = new ArrayList<>();
  private final Set<ObjectId> gone = new HashSet<>();
  private final List<Arrival> earlier = new ArrayList<>();
  private final List<Trouble> troubles = new ArrayList<>();

  /**
   * Plays the restarts that come before the promotion.
   *
   * @param pods those on the nodes, and those that wait for one
   */
  PlacementOrder(
      Disruption disruption,
      List<SiteRestart> sites,
      List<Node> nodes,
      List<Pod> pods,
      Storage storage) {
    this.drained = disruption.drainedNode();
    this.storage = storage;
    this.taint = disruption.after().readOnlyTaint();
    this.pods = pods;
    boolean atOnce = disruption.after().strategy().isRecreate();
    List<SiteRestart> first = new ArrayList<>();
    for (SiteRestart site : sites) {
      boolean demoted = disruption.demoted().equals(Optional.of(site.site().name()));
      (drained.isPresent() || (demoted && !atOnce) ? last : first).add(site);
    }
    for (List<SiteRestart> wave : Lists.partition(first, atOnce ? Math.max(1, first.size()) : 1)) {
      troubles.addAll(place(nodes, wave, List.of(), List.of()).troubles());
      wave.forEach(site -> earlier.add(new Arrival(site.next(), Arrival.Need.PLACED_EARLIER)));
    }
  }

  /**
   * Plays the last wave, and returns its result with the troubles of all waves.
   *
   * @param nodes as they are once the taint has moved
   * @param displaced the pods that lose their node
   * @param returning the DaemonSets' new pods
   */
  Placement end(List<Node> nodes, Collection<Pod> displaced, List<Pod> returning) {
    Placement placement = place(nodes, last, displaced, returning);
    List<Trouble> all = new ArrayList<>(troubles);
    all.addAll(placement.troubles());
    return new Placement(all, placement.usableNodes(), placement.left());
  }

  /** Plays the last wave for the sites alone, as if the evicted pods had vanished. */
  List<Trouble> endWithout(List<Node> nodes, Set<ObjectId> evicted) {
    gone.addAll(evicted);
    return end(nodes, List.of(), List.of()).troubles();
  }

  /**
   * A pod that tolerates the taint for a time keeps its room that long, however soon it is needed.
   */
  private boolean lingers(Pod pod) {
    return pod.node().isPresent()
        && !pod.node().equals(drained)
        && pod.scheduling().tolerates(taint)
        && !pod.scheduling().withstands(taint);
  }

  private Placement place(
      List<Node> nodes, List<SiteRestart> sites, Collection<Pod> displaced, List<Pod> returning) {
    List<Arrival> arrivals = new ArrayList<>(earlier);
    for (SiteRestart site : sites) {
      site.present().ifPresent(pod -> gone.add(pod.id()));
      arrivals.add(new Arrival(site.next(), Arrival.Need.MUST_BE_PLACED));
    }
    for (Pod pod : displaced) {
      if (gone.add(pod.id()) && !pod.belongsToNode()) {
        arrivals.add(new Arrival(pod, Arrival.Need.MUST_BE_PLACED));
      }
    }
    returning.forEach(pod -> arrivals.add(new Arrival(pod, Arrival.Need.COMPETES)));
    List<Pod> residents = new ArrayList<>();
    for (Pod pod : pods) {
      if (gone.contains(pod.id())) {
        if (lingers(pod)) {
          residents.add(
              new Pod(
                  pod.id(),
                  pod.node(),
                  Map.of(),
                  pod.owner(),
                  pod.containers(),
                  Scheduling.ANYWHERE));
        }
      } else if (pod.node().isPresent()) {
        residents.add(pod);
      } else {
        arrivals.add(new Arrival(pod, Arrival.Need.COMPETES));
      }
    }
    List<Node> asDrained =
        nodes.stream()
            .map(node -> drained.equals(Optional.of(node.name())) ? node.asCordoned() : node)
            .toList();
    return Scheduler.place(new Scene(asDrained, residents, arrivals, storage), displaced::contains);
  }
}
