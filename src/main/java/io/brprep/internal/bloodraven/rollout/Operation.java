package io.brprep.internal.bloodraven.rollout;

import com.google.common.collect.Sets;
import io.brprep.internal.bloodraven.change.Change;
import io.brprep.internal.bloodraven.change.OperationCosts;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.HashedSecrets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What is asked of the operator, or done to its group. The defaults are those of a plain edit. */
public sealed interface Operation {
  /** What a report calls the thing that is done to a group. The names are a promise to scripts. */
  enum Action {
    CREATE,
    UPDATE,
    DELETE,
    FAILOVER,
    ROTATE,
    DRAIN
  }

  default Action action() {
    return Action.UPDATE;
  }

  /** What it costs, as changed fields beside those of the spec. */
  default List<Change.Field> fields(Group stored, Group proposal) {
    return List.of();
  }

  /** Whether it has moves of its own in this group, which come before any drift. */
  default boolean hasMoves(Group stored) {
    return false;
  }

  /** The next of those moves. */
  default Move nextMove(GroupState state, Group proposal) {
    return new Move.Done();
  }

  /** What is left of it once it has dealt with this site. */
  default Optional<Operation> restAfter(String site) {
    return Optional.empty();
  }

  /** What it brings with it, beside the effects of the steps. */
  default List<Effect> effects(Group stored, GroupState start, Course course) {
    return List.of();
  }

  /** Itself, if it is a planned failover. */
  default Optional<Failover> asFailover() {
    return Optional.empty();
  }

  default Optional<String> drainedNode() {
    return Optional.empty();
  }

  default boolean deletesGroup() {
    return false;
  }

  /** Whether there is no group afterwards, and so none to judge. */
  default boolean leavesNoGroup() {
    return deletesGroup();
  }

  /** Whether it leaves a mark that a watch can wait for. */
  default boolean isFollowable() {
    return false;
  }

  /** The heading of its plan, if that is not the drift alone. */
  default Optional<String> title() {
    return Optional.empty();
  }

  /** What a notice says of the group, if that is not a list of edits. */
  default Optional<String> headline() {
    return Optional.empty();
  }

  /** The spec is stored, and the sites that drift restart. */
  record Update() implements Operation {
    @Override
    public boolean isFollowable() {
      return true;
    }
  }

  /** A planned failover. Without its own limit for the wait, the group's applies. */
  record Failover(String site, Optional<Duration> maxLagWait) implements Operation {
    @Override
    public Action action() {
      return Action.FAILOVER;
    }

    @Override
    public List<Change.Field> fields(Group stored, Group proposal) {
      return hasMoves(stored) ? List.of(OperationCosts.failover(site)) : List.of();
    }

    @Override
    public boolean hasMoves(Group stored) {
      return !stored.activeSite().equals(Optional.of(site));
    }

    @Override
    public Move nextMove(GroupState state, Group proposal) {
      return PlannedFailovers.next(state, site, proposal);
    }

    @Override
    public Optional<Failover> asFailover() {
      return Optional.of(this);
    }

    @Override
    public boolean isFollowable() {
      return true;
    }

    @Override
    public Optional<String> title() {
      return Optional.of("planned failover to " + site);
    }

    @Override
    public Optional<String> headline() {
      return Optional.of("fails over to " + site);
    }
  }

  /** A Secret gets new contents. */
  record Rotate(String secret) implements Operation {
    @Override
    public Action action() {
      return Action.ROTATE;
    }

    @Override
    public List<Change.Field> fields(Group stored, Group proposal) {
      return List.of(
          OperationCosts.secret(secret, !HashedSecrets.keysOf(secret, proposal).isEmpty()));
    }

    @Override
    public boolean isFollowable() {
      return true;
    }
  }

  /**
   * A node is drained.
   *
   * @param sites those whose MySQL is on it
   * @param hostsCache whether one of the group's Dragonfly pods is on it
   */
  record Drain(String node, Set<String> sites, boolean hostsCache) implements Operation {
    public boolean touchesGroup() {
      return hostsCache || !sites.isEmpty();
    }

    @Override
    public Action action() {
      return Action.DRAIN;
    }

    @Override
    public List<Change.Field> fields(Group stored, Group proposal) {
      return touchesGroup() ? List.of(OperationCosts.drain(node, sites)) : List.of();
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
      return left.isEmpty() ? Optional.empty() : Optional.of(new Drain(node, left, hostsCache));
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
    public Optional<String> drainedNode() {
      return Optional.of(node);
    }

    @Override
    public Optional<String> title() {
      return Optional.of("drain of " + node);
    }

    @Override
    public Optional<String> headline() {
      return Optional.of("loses node " + node + " to a drain");
    }
  }

  /** The group is deleted. */
  record Delete() implements Operation {
    @Override
    public Action action() {
      return Action.DELETE;
    }

    @Override
    public List<Change.Field> fields(Group stored, Group proposal) {
      return OperationCosts.deletion(stored);
    }

    @Override
    public boolean deletesGroup() {
      return true;
    }

    @Override
    public Optional<String> headline() {
      return Optional.of("is deleted");
    }
  }

  /** The delivery tool deletes the group, and creates it from the file. */
  record Recreate() implements Operation {
    @Override
    public List<Change.Field> fields(Group stored, Group proposal) {
      return OperationCosts.deletion(stored);
    }

    @Override
    public boolean deletesGroup() {
      return true;
    }

    @Override
    public boolean leavesNoGroup() {
      return false;
    }

    @Override
    public Optional<String> headline() {
      return Optional.of("is deleted with its data, and made anew");
    }
  }

  /** A follower is wiped, and the primary is cloned into it. */
  record Reclone(String site) implements Operation {
    @Override
    public boolean hasMoves(Group stored) {
      return true;
    }

    @Override
    public Move nextMove(GroupState state, Group proposal) {
      return Operator.whenFree(state, new Move.Restart(site, Move.Part.RECLONE));
    }

    @Override
    public Optional<String> title() {
      return Optional.of("reclone of " + site);
    }
  }

  /** A follower's master key is replaced. */
  record RotateKeyring(String site) implements Operation {
    @Override
    public boolean hasMoves(Group stored) {
      return true;
    }

    @Override
    public Move nextMove(GroupState state, Group proposal) {
      return Operator.whenFree(state, new Move.Restart(site, Move.Part.KEYRING_ROTATION));
    }

    @Override
    public Optional<String> title() {
      return Optional.of("keyring rotation on " + site);
    }
  }
}
