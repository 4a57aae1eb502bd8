package io.brprep.internal.kubernetes.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.Pod;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

/**
 * Holds the argument about all orders against playing out every order and every choice of node.
 * {@link KubeSchedulerIT} shows that each single step is the real scheduler's.
 */
class EveryOrderTest {
  private static final int SEEDS = Integer.getInteger("placement.seeds", 400);

  @Test
  void aVerdictHoldsInEveryOrderAndMostRoomIsSeen() {
    int alwaysFits = 0;
    int proven = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
      Scene scene = new RandomCluster(seed).scene(1 + seed % 5);
      List<Trouble> troubles = Scheduler.place(scene, pod -> true).troubles();
      Set<Boolean> endings = new HashSet<>();
      List<Optional<Node>> unplaced =
          Collections.nCopies(scene.arrivals().size(), Optional.empty());
      play(scene, unplaced, new HashSet<>(), endings);

      if (troubles.isEmpty()) {
        assertThat(endings).as("seed %d is said to fit", seed).containsExactly(true);
        proven++;
      } else if (troubles.stream().anyMatch(Trouble::isCertain)) {
        assertThat(endings).as("seed %d is said to strand a pod", seed).containsExactly(false);
      }
      alwaysFits += endings.contains(false) ? 0 : 1;
    }
    assertThat(alwaysFits).isBetween(SEEDS / 4, SEEDS * 3 / 4);
    assertThat(proven).isGreaterThan(alwaysFits * 8 / 10);
  }

  /** Adds, for each state in which the scheduler may place no more, whether all were placed. */
  private static void play(
      Scene start, List<Optional<Node>> places, Set<Object> seen, Set<Boolean> endings) {
    if (!seen.add(places)) {
      return;
    }
    Scene now = after(start, places);
    boolean ended = true;
    boolean allPlaced = true;
    for (int index = 0; index < places.size(); index++) {
      Arrival arrival = start.arrivals().get(index);
      if (places.get(index).isEmpty()) {
        allPlaced &= arrival.need() == Arrival.Need.COMPETES;
        var prospects = new Prospects(arrival.pod(), now, List.of());
        ended &= prospects.open().size() == 0;
        for (Node node : prospects.reach().stream().toList()) {
          List<Optional<Node>> next = new ArrayList<>(places);
          next.set(index, Optional.of(node));
          play(start, next, seen, endings);
        }
      }
    }
    if (ended) {
      endings.add(allPlaced);
    }
  }

  private static Scene after(Scene start, List<Optional<Node>> places) {
    List<Pod> residents = new ArrayList<>();
    start.nodes().forEach(node -> residents.addAll(start.residentsOf(node)));
    for (int index = 0; index < places.size(); index++) {
      Pod pod = start.arrivals().get(index).pod();
      places.get(index).map(pod::boundTo).ifPresent(residents::add);
    }
    return new Scene(start.nodes(), residents, List.of(), start.storage());
  }
}
