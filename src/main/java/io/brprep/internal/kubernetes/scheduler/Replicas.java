package io.brprep.internal.kubernetes.scheduler;

import io.brprep.internal.kubernetes.objects.Pod;
import java.util.ArrayList;
import java.util.List;

/** Arrivals that are alike, and so have the same prospects. */
final class Replicas {
  private final Prospects prospects;
  private final List<Mover> movers = new ArrayList<>();

  Replicas(Prospects prospects) {
    this.prospects = prospects;
  }

  Mover add(Arrival arrival) {
    var mover = new Mover(arrival.pod(), arrival.need(), prospects.reach());
    movers.add(mover);
    return mover;
  }

  Prospects prospects() {
    return prospects;
  }

  Pod example() {
    return prospects.pod();
  }

  List<Mover> movers() {
    return movers;
  }

  /** How many of them must have a node in the end. */
  long needed() {
    return movers.stream().filter(mover -> mover.need() != Arrival.Need.COMPETES).count();
  }
}
