package io.brprep.internal.bloodraven.eviction;

import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Status;
import io.brprep.internal.bloodraven.rollout.Blocker;
import io.brprep.internal.bloodraven.rollout.Course;
import io.brprep.internal.bloodraven.rollout.EmergencyFailovers;
import io.brprep.internal.bloodraven.rollout.GroupState;
import io.brprep.internal.bloodraven.rollout.Move;
import io.brprep.internal.bloodraven.rollout.Operation;
import io.brprep.internal.bloodraven.rollout.Situation;
import java.util.List;
import java.util.Optional;

/**
 * What an operation does to the pods and nodes around a group.
 *
 * @param restarted the sites whose pods are replaced
 * @param demoted the site whose nodes are tainted; under Recreate, the one whose nodes may be
 * @param primaries the sites of which one is writable afterwards; none if that is not known
 * @param drainedNode the node that is cordoned and emptied
 */
public record Disruption(
    Group before,
    Group after,
    List<String> restarted,
    Optional<String> demoted,
    List<String> primaries,
    Optional<String> drainedNode) {

  /** Whether an edit takes the active site's candidacy away, which fences it. */
  public boolean fencesPrimary() {
    return before
        .status()
        .flatMap(Status::activeSite)
        .flatMap(after::site)
        .filter(site -> !site.isCandidate())
        .isPresent();
  }

  public static Disruption of(Situation situation, GroupState start, Course course) {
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
        situation.operation() instanceof Operation.Drain drain
            ? Optional.of(drain.node())
            : Optional.empty());
  }
}
