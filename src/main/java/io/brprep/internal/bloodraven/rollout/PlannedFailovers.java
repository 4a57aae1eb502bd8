package io.brprep.internal.bloodraven.rollout;

import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.bloodraven.group.SiteFault;
import io.brprep.internal.bloodraven.release.Release;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** How the operator answers a request to promote a site. Lag is no precondition. */
final class PlannedFailovers {
  private PlannedFailovers() {}

  static Move next(GroupState state, String target, Group group) {
    boolean admits = group.has(Release.Trait.ADMITS_FAILOVERS);
    List<Blocker> refusals = new ArrayList<>();
    List<Blocker> deferrals = new ArrayList<>();
    if (state.primary() instanceof GroupState.Primary.Faulty faulty) {
      refusals.add(new Blocker.NoPrimary(faulty.fault()));
    }
    state
        .site(target)
        .map(SiteState::unpromotable)
        .orElse(Optional.of(SiteFault.Kind.NOT_IN_STATUS.of(target)))
        .ifPresent(fault -> refusals.add(new Blocker.UnfitTarget(fault)));
    for (Blocker hold : state.holds()) {
      switch (answerTo(hold, admits)) {
        case REFUSE -> refusals.add(hold);
        case DEFER -> deferrals.add(hold);
        case PROCEED -> {}
      }
    }
    state.cooldown().ifPresent((group.tuning().defersInCooldown() ? deferrals : refusals)::add);
    if (admits) {
      // The operator gives such a site two minutes, and then fails the request.
      state
          .sitesBeside(target)
          .filter(site -> site.isDown() && site.role() != Site.Role.READER)
          .forEach(site -> refusals.add(Blocker.Kind.OTHER_SITE_DOWN.of(site.name())));
    }
    if (!refusals.isEmpty()) {
      return new Move.Refuse(Stream.concat(refusals.stream(), deferrals.stream()).toList());
    }
    return deferrals.isEmpty()
        ? new Move.Promote(target, Move.Handoff.PLANNED)
        : new Move.Wait(deferrals);
  }

  private enum Answer {
    REFUSE,
    DEFER,
    PROCEED
  }

  private static Answer answerTo(Blocker blocker, boolean admits) {
    if (!(blocker instanceof Blocker.Hold hold)) {
      return Answer.REFUSE;
    }
    return switch (hold.kind()) {
      case UPDATE_RUNNING, FAILOVER_RUNNING, RESTORE_RUNNING, FAILOVER_HELD, OTHER_SITE_DOWN ->
          Answer.REFUSE;
      case BOOTSTRAPPING, READER_BOOTSTRAPPING -> admits ? Answer.REFUSE : Answer.PROCEED;
      case LEASE_HELD, DEFERRED_FOR_COOLDOWN, DEFERRED_FOR_LEASE, NOT_ADMITTED_YET -> Answer.DEFER;
      case NO_REPLICATION_USER,
          UPDATE_STALLED,
          UNDRIFTED_SITE_DOWN,
          OPERATOR_UPGRADE_QUEUED,
          OPERATOR_DOWN,
          LEASE_REVOCATION_PENDING ->
          Answer.PROCEED;
    };
  }
}
