package io.brprep.internal.assess.waves;

import io.brprep.internal.bloodraven.eviction.Displacement;
import io.brprep.internal.bloodraven.eviction.Forecast;
import io.brprep.internal.bloodraven.rollout.Rollout;
import io.brprep.internal.bloodraven.view.ClusterView;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;

/**
 * Puts units into waves, in their order, so that each wave has room on the cluster that the earlier
 * ones leave. A unit that has no room even alone goes last, where it keeps no other from the gate.
 */
final class Packing {
  private final int waveSize;
  private final Forecast forecast;
  private final List<List<Candidate>> waiting;
  private final List<List<Candidate>> withoutRoom = new ArrayList<>();
  private final List<List<List<Candidate>>> waves = new ArrayList<>();

  private Packing(List<List<Candidate>> units, int waveSize, ClusterView cluster) {
    this.waiting = new ArrayList<>(units);
    this.waveSize = waveSize;
    this.forecast = new Forecast(cluster);
  }

  /** The units of each wave. A canary is the one unit that evicts the fewest pods. */
  static List<List<List<Candidate>>> of(
      List<List<Candidate>> units, int waveSize, boolean withCanary, ClusterView cluster) {
    var packing = new Packing(units, waveSize, cluster);
    if (withCanary) {
      units.stream()
          .min(Comparator.comparingLong(Packing::evictedPods).thenComparingInt(List::size))
          .ifPresent(packing::addCanary);
    }
    while (!packing.waiting.isEmpty()) {
      packing.addWave();
    }
    while (!packing.withoutRoom.isEmpty()) {
      packing.waves.add(packing.takeNext(packing.withoutRoom));
    }
    return packing.waves;
  }

  private void addCanary(List<Candidate> unit) {
    waiting.removeIf(each -> each.get(0).id().equals(unit.get(0).id()));
    play(List.of(unit));
  }

  private void addWave() {
    List<List<Candidate>> next = takeNext(waiting);
    if (fits(next)) {
      play(next);
      return;
    }
    List<List<Candidate>> wave = new ArrayList<>();
    List<List<Candidate>> later = new ArrayList<>();
    for (List<Candidate> unit : next) {
      wave.add(unit);
      if (!fits(wave)) {
        wave.remove(wave.size() - 1);
        (wave.isEmpty() ? withoutRoom : later).add(unit);
      }
    }
    waiting.addAll(0, later);
    if (!wave.isEmpty()) {
      play(wave);
    }
  }

  /** Removes the first unit, and each later one that the wave's size still allows. */
  private List<List<Candidate>> takeNext(List<List<Candidate>> from) {
    List<List<Candidate>> taken = new ArrayList<>();
    int groups = 0;
    for (Iterator<List<Candidate>> units = from.iterator();
        units.hasNext() && groups < waveSize; ) {
      List<Candidate> unit = units.next();
      if (groups == 0 || groups + unit.size() <= waveSize) {
        taken.add(unit);
        groups += unit.size();
        units.remove();
      }
    }
    return taken;
  }

  private boolean fits(List<List<Candidate>> wave) {
    return forecast.fits(displacements(wave));
  }

  private void play(List<List<Candidate>> wave) {
    waves.add(wave);
    forecast.play(displacements(wave));
  }

  private static List<Displacement> displacements(List<List<Candidate>> wave) {
    return wave.stream()
        .flatMap(List::stream)
        .flatMap(each -> each.rollout().stream())
        .map(Rollout::displacement)
        .toList();
  }

  private static long evictedPods(List<Candidate> unit) {
    return unit.stream().mapToLong(Candidate::evictedPods).sum();
  }
}
