package io.brprep.internal.assess.result;

import io.brprep.internal.assess.gate.Gate;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.util.List;
import java.util.Optional;

/**
 * One change to many groups, in order. Each group is done, held or in one wave.
 *
 * @param gate for the first wave, if one is asked for
 */
public record Fleet(List<ObjectId> done, List<Wave> waves, List<Held> held, Optional<Gate> gate) {

  /** Groups that move at the same time. A unit is the groups that taint common nodes. */
  public record Wave(List<List<ObjectId>> units) {
    public List<ObjectId> groups() {
      return units.stream().flatMap(List::stream).toList();
    }

    /** The units of more than one group. */
    public List<List<ObjectId>> together() {
      return units.stream().filter(unit -> unit.size() > 1).toList();
    }
  }

  /**
   * A group that must wait.
   *
   * @param reasons ids that {@code --explain} knows
   * @param through the groups of its unit whose reasons those are, if it has none of its own
   */
  public record Held(ObjectId group, List<String> reasons, List<ObjectId> through) {}

  /** The groups to move now; none if no wave is left. */
  public List<ObjectId> firstWave() {
    return waves.isEmpty() ? List.of() : waves.get(0).groups();
  }
}
