package io.brprep.internal.bloodraven.rollout;

import com.google.common.collect.Sets;
import io.brprep.internal.bloodraven.change.Change;
import io.brprep.internal.bloodraven.change.OperationCosts;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Site;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A zone is lost, and its sites do not return.
 *
 * @param sites those of the group that are in it
 */
public record ZoneLoss(String zone, Set<String> sites) implements Operation {
  @Override
  public Action action() {
    return Action.LOSE_ZONE;
  }

  @Override
  public List<Change.Field> fields(Group stored, Group proposal) {
    return List.of(
        OperationCosts.zone(zone, sites, sites.containsAll(stored.sitesByName().keySet())));
  }

  @Override
  public boolean hasMoves(Group stored) {
    return true;
  }

  @Override
  public Move nextMove(GroupState state, Group proposal) {
    return new Move.Lose(EmergencyFailovers.nextDown(state, sites));
  }

  @Override
  public Optional<Operation> restAfter(String site) {
    Set<String> left = Sets.difference(sites, Set.of(site)).immutableCopy();
    return left.isEmpty() ? Optional.empty() : Optional.of(new ZoneLoss(zone, left));
  }

  @Override
  public List<Effect> effects(Group stored, GroupState start, Course course) {
    Optional<String> primary = course.end().active();
    return primary.isPresent()
            && EmergencyFailovers.candidates(course.end(), primary.get()).isEmpty()
        ? List.of(Effect.Plain.NO_STANDBY_LEFT)
        : List.of();
  }

  @Override
  public List<Doubt> doubts(Group stored) {
    if (stored.status().isPresent() || stored.activeSite().filter(sites::contains).isPresent()) {
      return List.of();
    }
    return stored.candidates().stream()
        .map(Site::name)
        .filter(sites::contains)
        .map(Doubt.Kind.ASSUMED_STANDBY::of)
        .toList();
  }

  @Override
  public Optional<String> lostZone() {
    return Optional.of(zone);
  }

  @Override
  public Optional<Rollback> rollback() {
    return Optional.of(new Rollback.ZoneRebuilt(zone));
  }

  @Override
  public Optional<String> title() {
    return Optional.of("loss of zone " + zone);
  }

  @Override
  public Optional<String> headline() {
    return Optional.of("loses zone " + zone);
  }
}
