package io.brprep.internal.bloodraven.rollout;

import io.brprep.internal.bloodraven.change.Change;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.SiteFault;
import io.brprep.internal.bloodraven.view.ClusterView;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What is left of an update whose beginning nobody recorded.
 *
 * @param skipped the sites that are behind, and that the operator passes over
 * @param halt why it cannot take the update to its end
 */
public record RemainingUpdate(List<Move.Step> steps, List<String> skipped, Optional<Blocker> halt) {
  /**
   * Asks the operator's model.
   *
   * @param behind the sites whose Deployments do not show the stored spec
   * @param recovering those that are unsound only because of the update, and are taken to be sound
   */
  public static RemainingUpdate of(Group group, Set<String> behind, Set<String> recovering) {
    var situation =
        new Situation(
            new Transition(
                group,
                group,
                Optional.of(new Change(List.of(), behind, Set.of())),
                new Operation.Update(),
                List.of()),
            ClusterView.OFFLINE,
            Instant.EPOCH); // the time matters to cooldowns and Leases, which change no step
    GroupState state = situation.state(List.of());
    for (String site : recovering) {
      state = state.with(site, SiteState::recovered);
    }
    Course course = Course.of(new Operator(group, true), state);
    return new RemainingUpdate(
        course.steps(),
        course.skipped().stream().map(SiteFault::site).toList(),
        course.blockers().stream()
            .filter(
                blocker ->
                    blocker instanceof Blocker.NoPrimary || blocker instanceof Blocker.NoSuccessor)
            .findFirst());
  }
}
