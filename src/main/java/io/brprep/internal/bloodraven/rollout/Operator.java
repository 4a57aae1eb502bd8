package io.brprep.internal.bloodraven.rollout;

import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.SiteStatus;
import java.util.List;
import java.util.Optional;

/**
 * The one model of the operator: what it does next in a state, and the state after that. Plans,
 * checks, the gate and watches all come from here, so they cannot disagree.
 *
 * @param group the group as it would be stored, which gives the release and the policies
 * @param canReplicate whether the group has a replication user, without which no handoff starts
 */
record Operator(Group group, boolean canReplicate) {
  Move next(GroupState state) {
    if (state.primary() instanceof GroupState.Primary.Lost lost) {
      List<String> heirs = EmergencyFailovers.heirs(state, lost.site());
      if (heirs.size() == 1) {
        return new Move.Promote(heirs.get(0), Move.Handoff.EMERGENCY);
      }
      return new Move.Done();
    }
    if (!state.pending().isEmpty()) {
      return state.pending().get(0).nextMove(state, group);
    }
    return group.strategy().isRecreate()
        ? Updates.nextRecreate(state)
        : Updates.nextOrdered(state, canReplicate);
  }

  /** Work on a follower needs a primary, and waits for a failover, an update or a restore. */
  static Move whenFree(GroupState state, Move.Restart work) {
    if (state.primary() instanceof GroupState.Primary.Faulty faulty) {
      return new Move.Refuse(List.of(new Blocker.NoPrimary(faulty.fault())));
    }
    List<Blocker> busy =
        state.holds().stream()
            .filter(
                hold ->
                    hold.is(Blocker.Kind.FAILOVER_RUNNING)
                        || hold.is(Blocker.Kind.UPDATE_RUNNING)
                        || hold.is(Blocker.Kind.RESTORE_RUNNING))
            .toList();
    return busy.isEmpty() ? work : new Move.Wait(busy);
  }

  GroupState after(GroupState state, Move move) {
    if (move instanceof Move.Restart restart) {
      return afterRestart(state, restart);
    }
    if (move instanceof Move.Promote promote) {
      return afterPromotion(state, promote);
    }
    if (move instanceof Move.Lose lose) {
      return EmergencyFailovers.afterLoss(state, lose.site());
    }
    if (move instanceof Move.Wait wait) {
      return Updates.afterWait(state, wait.blockers());
    }
    return move instanceof Move.Refuse ? state.withoutFirstPending() : state;
  }

  private static GroupState afterRestart(GroupState state, Move.Restart restart) {
    String site = restart.site();
    return switch (restart.part()) {
      case SUCCESSOR, STANDBY, READER, DISASTER_RECOVERY, FORMER_ACTIVE ->
          state.with(site, SiteState::upToDate);
      case AT_ONCE -> {
        GroupState restarted = state.with(site, SiteState::upToDate);
        yield state.active().equals(Optional.of(site))
            ? restarted.with(new GroupState.Primary.Unsettled())
            : restarted;
      }
      case DRAINED_FOLLOWER, DRAINED_PRIMARY -> EmergencyFailovers.afterEviction(state, site);
      case RECLONE, KEYRING_ROTATION -> state.withoutFirstPending();
    };
  }

  private static GroupState afterPromotion(GroupState state, Move.Promote promote) {
    GroupState promoted = state.with(promote.site(), site -> site.in(SiteStatus.State.WRITABLE));
    if (state.active().isPresent()) {
      promoted = promoted.with(state.active().get(), site -> site.in(SiteStatus.State.READ_ONLY));
    }
    var alone = new GroupState.Primary.At(promote.site(), Optional.empty());
    return switch (promote.handoff()) {
      case UPDATE -> promoted.with(new GroupState.Primary.At(promote.site(), state.active()));
      case PLANNED -> promoted.with(alone).withoutFirstPending();
      case EMERGENCY -> promoted.with(alone);
    };
  }
}
