package io.brprep.internal.bloodraven.rollout;

import io.brprep.internal.bloodraven.change.Change;
import io.brprep.internal.bloodraven.change.OperationCosts;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.HashedSecrets;
import io.brprep.internal.bloodraven.release.Generation;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What is asked of the operator, or done to its group. The defaults are those of a plain edit. */
public sealed interface Operation
    permits Operation.Update,
        Operation.Failover,
        Operation.Rotate,
        Operation.Delete,
        Operation.Recreate,
        Operation.Reclone,
        Operation.RotateKeyring,
        NodeDrain,
        ZoneLoss,
        OperatorUpgrade {
  /** What a report calls the thing that is done to a group. The names are a promise to scripts. */
  enum Action {
    CREATE,
    UPDATE,
    DELETE,
    FAILOVER,
    ROTATE,
    DRAIN,
    LOSE_ZONE,
    OPERATOR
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

  default Set<String> drainedNodes() {
    return Set.of();
  }

  default Set<String> drainedSites() {
    return Set.of();
  }

  default Optional<String> lostZone() {
    return Optional.empty();
  }

  /** What its effect on this group rests on, and brprep does not know. */
  default List<Doubt> doubts(Group stored) {
    return List.of();
  }

  /** That of the operator which it installs, if it installs one. */
  default Optional<Generation> newGeneration() {
    return Optional.empty();
  }

  /** The way back, if that is neither the previous spec nor a failover. */
  default Optional<Rollback> rollback() {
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
    public boolean isFollowable() {
      return true;
    }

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
    public boolean isFollowable() {
      return true;
    }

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
