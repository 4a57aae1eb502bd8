package io.brprep.internal.bloodraven.rollout;

import io.brprep.internal.bloodraven.eviction.Disruption;
import java.util.List;

/** Says what the operator's course does to the pods and nodes around a group. */
final class Disruptions {
  private Disruptions() {}

  static Disruption of(Situation situation, GroupState start, Course course) {
    GroupState.Primary end = course.end().primary();
    boolean halted = course.blockers().stream().anyMatch(Blocker.NoSuccessor.class::isInstance);
    List<String> primaries;
    if (end instanceof GroupState.Primary.Lost lost) {
      primaries = EmergencyFailovers.heirs(course.end(), lost.site());
    } else if (end instanceof GroupState.Primary.Unsettled) {
      primaries = EmergencyFailovers.candidates(start, start.active().orElseThrow());
    } else {
      // A halted update hands over later, to whichever candidate recovers.
      primaries = halted ? List.of() : course.end().active().stream().toList();
    }
    return new Disruption(
        situation.stored(),
        situation.proposal(),
        Move.Step.restartedBy(course.steps()),
        start
            .active()
            .filter(site -> course.demotesPrimary() || end instanceof GroupState.Primary.Unsettled),
        primaries,
        situation.operation().drainedNodes(),
        situation.operation().lostZone());
  }
}
