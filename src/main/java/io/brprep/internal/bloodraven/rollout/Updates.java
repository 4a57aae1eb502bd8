package io.brprep.internal.bloodraven.rollout;

import io.brprep.internal.bloodraven.group.PrimaryFault;
import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.bloodraven.group.SiteStatus;
import java.util.List;
import java.util.Optional;

/** How the operator restarts the sites that have drifted. */
final class Updates {
  private Updates() {}

  /** No handoff and no health gate. It waits only for another update, or for its turn. */
  static Move nextRecreate(GroupState state) {
    if (state.sites().stream().noneMatch(SiteState::drifted)) {
      return new Move.Done();
    }
    if (state.primary() instanceof GroupState.Primary.Faulty faulty
        && faulty.fault().kind() == PrimaryFault.Kind.GROUP_DELETING) {
      return new Move.Halt(new Blocker.NoPrimary(faulty.fault()));
    }
    List<Blocker> holds =
        state.holds().stream()
            .filter(
                hold ->
                    hold.is(Blocker.Kind.UPDATE_RUNNING)
                        || hold.is(Blocker.Kind.OPERATOR_UPGRADE_QUEUED))
            .toList();
    if (!holds.isEmpty()) {
      return new Move.Wait(holds);
    }
    return state.sites().stream()
        .filter(site -> site.drifted() && !site.isRefused())
        .findFirst()
        .<Move>map(site -> new Move.Restart(site.name(), Move.Part.AT_ONCE))
        .orElseGet(Move.Done::new);
  }

  /** The sound followers one by one, and then, if the active site has drifted, a handoff. */
  static Move nextOrdered(GroupState state, boolean canReplicate) {
    if (state.sites().stream().noneMatch(SiteState::drifted)) {
      return new Move.Done();
    }
    if (!state.holds().isEmpty()) {
      return new Move.Wait(state.holds());
    }
    if (state.primary() instanceof GroupState.Primary.Faulty faulty) {
      return new Move.Halt(new Blocker.NoPrimary(faulty.fault()));
    }
    if (!(state.primary() instanceof GroupState.Primary.At primary)) {
      return new Move.Done();
    }
    SiteState active = state.site(primary.site()).orElseThrow();
    boolean handsOff = active.drifted() && !active.isRefused();
    if (handsOff && !canReplicate) {
      return new Move.Halt(Blocker.Kind.NO_REPLICATION_USER.of(""));
    }
    Optional<String> successor = handsOff ? successor(state) : Optional.empty();
    Optional<Move> step =
        state
            .sitesBeside(active.name())
            .filter(site -> site.drifted() && site.passedOver().isEmpty())
            .findFirst()
            .<Move>map(site -> new Move.Restart(site.name(), part(site, successor, primary)))
            .or(() -> successor.map(site -> new Move.Promote(site, Move.Handoff.UPDATE)));
    if (step.isEmpty()) {
      return handsOff ? new Move.Halt(noSuccessor(state, active.name())) : new Move.Done();
    }
    // A drifted site that is down is skipped, but one that keeps its pod stalls the update.
    List<Blocker> stalls =
        state.sites().stream()
            .filter(site -> site.isDown() && !site.drifted())
            .map(site -> Blocker.Kind.UNDRIFTED_SITE_DOWN.of(site.name()))
            .toList();
    return stalls.isEmpty() ? step.get() : new Move.Wait(stalls);
  }

  /** A site that has come back has its pod again; whether it also replicates is not known. */
  static GroupState afterWait(GroupState state, List<Blocker> cleared) {
    GroupState after = state.clearedOf(cleared);
    for (Blocker blocker : cleared) {
      if (blocker instanceof Blocker.Hold hold && hold.is(Blocker.Kind.UNDRIFTED_SITE_DOWN)) {
        after = after.with(hold.subject(), site -> site.in(SiteStatus.State.READ_ONLY));
      }
    }
    return after;
  }

  /** The first candidate that is sound and not barred. Lag and sitePriorities play no part. */
  static Optional<String> successor(GroupState state) {
    return state
        .active()
        .flatMap(
            active ->
                state
                    .sitesBeside(active)
                    .filter(site -> site.unpromotable().isEmpty())
                    .map(SiteState::name)
                    .findFirst());
  }

  private static Move.Part part(
      SiteState site, Optional<String> successor, GroupState.Primary.At primary) {
    if (primary.handedOverBy().equals(Optional.of(site.name()))) {
      return Move.Part.FORMER_ACTIVE;
    }
    return switch (site.role()) {
      case READER -> Move.Part.READER;
      case DISASTER_RECOVERY -> Move.Part.DISASTER_RECOVERY;
      case CANDIDATE, UNKNOWN ->
          successor.equals(Optional.of(site.name())) ? Move.Part.SUCCESSOR : Move.Part.STANDBY;
    };
  }

  private static Blocker noSuccessor(GroupState state, String active) {
    return new Blocker.NoSuccessor(
        active,
        state
            .sitesBeside(active)
            .filter(site -> site.role() == Site.Role.CANDIDATE)
            .flatMap(site -> site.unpromotable().stream())
            .toList());
  }
}
