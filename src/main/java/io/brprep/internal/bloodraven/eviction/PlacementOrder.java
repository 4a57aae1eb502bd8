package io.brprep.internal.bloodraven.eviction;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Iterables;
import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.Pod;
import io.brprep.internal.kubernetes.objects.Storage;
import io.brprep.internal.kubernetes.scheduler.Arrival;
import io.brprep.internal.kubernetes.scheduler.DaemonSets;
import io.brprep.internal.kubernetes.scheduler.Scene;
import io.brprep.internal.kubernetes.scheduler.Scheduler;
import io.brprep.internal.kubernetes.scheduler.Trouble;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Puts the pods of some moves before the scheduler in the order that the operator fixes. A group's
 * followers restart one by one, while every application is still in its place. Then the taints
 * move, and the evicted pods and the former primaries look for nodes together.
 */
final class PlacementOrder {
  private final List<GroupMove> moves;
  private final List<Node> nodes;
  private final List<Pod> pods;
  private final Storage storage;

  /** Each holds the next follower of every group. */
  private final List<List<SiteRestart>> rounds = new ArrayList<>();

  private final List<SiteRestart> last = new ArrayList<>();

  /**
   * Plays nothing yet.
   *
   * @param nodes as they are now
   * @param pods those on the nodes, and those that wait for one
   */
  PlacementOrder(List<GroupMove> moves, List<Node> nodes, List<Pod> pods, Storage storage) {
    this.moves = moves;
    this.nodes = nodes;
    this.pods = pods;
    this.storage = storage;
    for (GroupMove move : moves) {
      int round = 0;
      for (SiteRestart site : move.sites()) {
        if (move.restartsLast(site)) {
          last.add(site);
          continue;
        }
        if (round == rounds.size()) {
          rounds.add(new ArrayList<>());
        }
        rounds.get(round).add(site);
        round += move.restartsAtOnce() ? 0 : 1;
      }
    }
  }

  /** The troubles of the sites that restart before the taints move. */
  List<Trouble> followerTroubles() {
    List<Trouble> troubles = new ArrayList<>();
    List<SiteRestart> earlier = new ArrayList<>();
    for (List<SiteRestart> round : rounds) {
      Scene scene = scene(nodes, earlier, round, List.of(), List.of());
      troubles.addAll(Scheduler.place(scene, pod -> false).troubles());
      earlier.addAll(round);
    }
    return troubles;
  }

  /**
   * The cluster once the taints have moved.
   *
   * @param evicted the pods that lose their node
   * @param replacements those of them that look for another
   */
  Scene lastScene(Collection<Pod> evicted, List<Pod> replacements) {
    List<Node> after = nodes;
    for (GroupMove move : moves) {
      after = move.applyTo(after);
    }
    List<Arrival> others = new ArrayList<>();
    replacements.forEach(pod -> others.add(new Arrival(pod, Arrival.Need.MUST_BE_PLACED)));
    DaemonSets.returningTo(opened(after), pods)
        .forEach(pod -> others.add(new Arrival(pod, Arrival.Need.COMPETES)));
    List<SiteRestart> earlier = new ArrayList<>();
    List<SiteRestart> now = new ArrayList<>(last);
    for (SiteRestart follower : Iterables.concat(rounds)) {
      // Another group's evicted pods may arrive first, and take the room that it needs to grow.
      (moves.size() > 1 && follower.grows() ? now : earlier).add(follower);
    }
    return scene(after, earlier, now, evicted, others);
  }

  private List<Node> opened(List<Node> all) {
    Predicate<Node> isOpened =
        TaintMoves.selectedBy(moves.stream().flatMap(move -> move.promoted().stream()));
    return all.stream().filter(isOpened).toList();
  }

  private Scene scene(
      List<Node> asThen,
      List<SiteRestart> earlier,
      List<SiteRestart> now,
      Collection<Pod> evicted,
      List<Arrival> others) {
    List<Arrival> arrivals = new ArrayList<>();
    earlier.forEach(site -> arrivals.add(new Arrival(site.next(), Arrival.Need.PLACED_EARLIER)));
    now.forEach(site -> arrivals.add(new Arrival(site.next(), Arrival.Need.MUST_BE_PLACED)));
    Set<ObjectId> replaced = arrivals.stream().map(each -> each.pod().id()).collect(toSet());
    Set<ObjectId> leaving = evicted.stream().map(Pod::id).collect(toSet());
    arrivals.addAll(others);
    List<Pod> residents = new ArrayList<>();
    for (Pod pod : pods) {
      if (replaced.contains(pod.id())) {
        continue; // a site's next pod is made only when this one is gone
      }
      if (pod.node().isEmpty()) {
        arrivals.add(new Arrival(pod, Arrival.Need.COMPETES));
      } else if (!leaving.contains(pod.id())) {
        residents.add(pod);
      } else if (pod.departure().isSlow()
          || moves.stream().anyMatch(move -> move.letsLinger(pod))) {
        residents.add(pod.asRemnant());
      }
    }
    return new Scene(asThen, residents, arrivals, storage);
  }
}
