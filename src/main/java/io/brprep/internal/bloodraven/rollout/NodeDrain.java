package io.brprep.internal.bloodraven.rollout;

import com.google.common.collect.Sets;
import io.brprep.internal.bloodraven.change.Change;
import io.brprep.internal.bloodraven.change.OperationCosts;
import io.brprep.internal.bloodraven.group.Group;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Nodes are drained together.
 *
 * @param what the nodes as the user named them
 * @param sites those whose MySQL is on them
 * @param hostsCache whether one of the group's Dragonfly pods is on them
 */
public record NodeDrain(String what, Set<String> nodes, Set<String> sites, boolean hostsCache)
    implements Operation {
  public boolean touchesGroup() {
    return hostsCache || !sites.isEmpty();
  }

  @Override
  public Action action() {
    return Action.DRAIN;
  }

  @Override
  public List<Change.Field> fields(Group stored, Group proposal) {
    return touchesGroup() ? List.of(OperationCosts.drain(what, sites)) : List.of();
  }

  @Override
  public boolean hasMoves(Group stored) {
    return !sites.isEmpty();
  }

  @Override
  public Move nextMove(GroupState state, Group proposal) {
    return EmergencyFailovers.nextEviction(state, sites);
  }

  @Override
  public Optional<Operation> restAfter(String site) {
    Set<String> left = Sets.difference(sites, Set.of(site)).immutableCopy();
    return left.isEmpty()
        ? Optional.empty()
        : Optional.of(new NodeDrain(what, nodes, left, hostsCache));
  }

  @Override
  public List<Effect> effects(Group stored, GroupState start, Course course) {
    List<Effect> effects = new ArrayList<>();
    if (EmergencyFailovers.takesLastStandby(start, course)) {
      effects.add(Effect.Plain.NO_FAILOVER_TARGET);
    }
    if (sites.containsAll(stored.sitesByName().keySet())) {
      effects.add(Effect.Plain.BUDGET_BLOCKS_DRAIN);
    }
    if (hostsCache) {
      effects.add(Effect.Plain.CACHE_BLOCKS_DRAIN);
    }
    return effects;
  }

  @Override
  public Set<String> drainedSites() {
    return sites;
  }

  @Override
  public Set<String> drainedNodes() {
    return nodes;
  }

  @Override
  public Optional<String> title() {
    return Optional.of("drain of " + what);
  }

  @Override
  public Optional<String> headline() {
    return Optional.of(
        (nodes.size() == 1 ? "loses node " : "loses the nodes ") + what + " to a drain");
  }
}
