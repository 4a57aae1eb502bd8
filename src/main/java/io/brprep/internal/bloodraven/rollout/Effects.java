package io.brprep.internal.bloodraven.rollout;

import io.brprep.internal.bloodraven.change.Cost;
import io.brprep.internal.bloodraven.eviction.Evictions;
import io.brprep.internal.bloodraven.eviction.TaintMoves;
import io.brprep.internal.bloodraven.group.Annotation;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.bloodraven.group.SiteFault;
import io.brprep.internal.bloodraven.group.SiteStatus;
import io.brprep.internal.bloodraven.group.Status;
import io.brprep.internal.bloodraven.release.Release;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Works out what a course brings with it. */
final class Effects {
  private final List<Effect> effects = new ArrayList<>();
  private final Group stored;
  private final Group proposal;
  private final GroupState start;
  private final Course course;

  private Effects(Situation situation, GroupState start, Course course) {
    this.stored = situation.stored();
    this.proposal = situation.proposal();
    this.start = start;
    this.course = course;
  }

  static List<Effect> of(
      Situation situation, GroupState start, Course course, Optional<Evictions> evictions) {
    var all = new Effects(situation, start, course);
    all.blocked(!situation.drifted().isEmpty());
    all.primary(evictions);
    all.assumption();
    all.effects.addAll(situation.operation().effects(situation.stored(), start, course));
    if (situation.change().filter(change -> change.has(Cost.Manner.IN_TWO_ROLLOUTS)).isPresent()) {
      all.effects.add(Effect.Plain.SECOND_ROLLOUT);
    }
    all.leftBehind(situation.imageMove().isPresent());
    all.otherWork();

    return List.copyOf(all.effects);
  }

  private void blocked(boolean drifts) {
    if (!course.refusals().isEmpty()) {
      effects.add(Effect.Plain.REQUEST_REFUSED);
    } else if (!course.blockers().isEmpty()) {
      effects.add(drifts ? Effect.Plain.ROLLS_UNATTENDED : Effect.Plain.REQUEST_DEFERRED);
    }
  }

  private void primary(Optional<Evictions> evictions) {
    Optional<Site> from = start.active().flatMap(stored::site);
    Optional<Move.Promote> promotion = course.promotions().stream().findFirst();
    boolean widened = new TaintMoves(stored, proposal).widens();
    if (widened && !course.demotesPrimary()) {
      effects.add(new Effect.WiderTaint(proposal.taintKey(), evictions));
    }
    if (from.isPresent() && course.demotesPrimary()) {
      Optional<Site> to = promotion.flatMap(step -> proposal.site(step.site()));
      effects.add(interruption(promotion, from.get().name()));
      if (effects.stream().anyMatch(Effect.Emergency.class::isInstance)
          && EmergencyFailovers.haveAllDiverged(
              course.end(), heirs(promotion, from.get().name()))) {
        effects.add(Effect.Plain.DIVERGENT_SITE_WINS);
      }
      demotion(from.get(), to);
      effects.add(new Effect.Taint(from.get().name(), proposal.taintKey(), widened, evictions));
    } else if (start.active().flatMap(course.end()::site).filter(SiteState::isDown).isPresent()) {
      effects.add(
          new Effect.Outage(
              start.active().orElseThrow(),
              EmergencyFailovers.suppressors(start),
              course.has(Move.Part.DRAINED_PRIMARY),
              EmergencyFailovers.heirsAfterCooldown(course.end(), start.active().orElseThrow())));
    } else if (course.has(Move.Part.AT_ONCE) && course.end().active().isEmpty()) {
      effects.add(Effect.Plain.WRITES_STOP_FOR_RESTART);
    }
  }

  /** A plan that spares the assumed primary would not spare another candidate that it restarts. */
  private void assumption() {
    List<String> restarted = Move.Step.restartedBy(course.steps());
    if (stored.status().isPresent()
        || course.demotesPrimary()
        || start.active().filter(restarted::contains).isPresent()) {
      return;
    }
    List<String> candidates =
        restarted.stream()
            .filter(name -> stored.site(name).filter(Site::isCandidate).isPresent())
            .filter(name -> start.site(name).filter(SiteState::drifted).isPresent())
            .toList();
    if (!candidates.isEmpty()) {
      effects.add(new Effect.MayBeActive(candidates, proposal.strategy().isOrdered()));
    }
  }

  private Effect interruption(Optional<Move.Promote> promotion, String from) {
    return switch (promotion.map(Move.Promote::handoff).orElse(Move.Handoff.EMERGENCY)) {
      case UPDATE -> new Effect.WritePause(proposal.release() == Release.V1_6);
      case PLANNED -> new Effect.LagWait(promotion.orElseThrow().site(), maxLagWait());
      case EMERGENCY ->
          new Effect.Emergency(stored.tuning().failureDetection(), heirs(promotion, from));
    };
  }

  private List<String> heirs(Optional<Move.Promote> promotion, String from) {
    return promotion
        .map(step -> List.of(step.site()))
        .orElseGet(() -> EmergencyFailovers.heirs(course.end(), from));
  }

  private Duration maxLagWait() {
    return start.pending().stream()
        .flatMap(
            operation -> operation.asFailover().flatMap(Operation.Failover::maxLagWait).stream())
        .findFirst()
        .orElse(proposal.tuning().maxLagWait());
  }

  private void demotion(Site from, Optional<Site> to) {
    effects.add(new Effect.ConnectionsKilled(from.name()));
    proposal
        .tuning()
        .failoverCooldown()
        .ifPresent(cooldown -> effects.add(new Effect.CooldownStarts(cooldown.value())));
    proposal
        .dns()
        .hostname()
        .ifPresent(
            name ->
                effects.add(
                    new Effect.DnsMoves(
                        name.value(),
                        Effect.DnsMoves.Target.of(from),
                        to.map(Effect.DnsMoves.Target::of),
                        stored.dns().ttlSeconds())));
    course.end().active().ifPresent(site -> effects.add(new Effect.NoFailBack(site)));
  }

  private void leftBehind(boolean movesImage) {
    List<SiteFault> skipped = course.skipped();
    if (movesImage && !skipped.isEmpty()) {
      effects.add(
          skipped.stream().anyMatch(fault -> start.active().equals(Optional.of(fault.site())))
              ? Effect.Plain.ACTIVE_KEEPS_OLD_IMAGE
              : Effect.Plain.SKIPPED_KEEPS_OLD_IMAGE);
    }
    if (proposal.release() == Release.V1_8) {
      stored.status().stream()
          .flatMap(status -> status.sites().stream())
          .filter(SiteStatus::hasUnsealedKeyring)
          .filter(site -> start.site(site.name()).filter(SiteState::drifted).isPresent())
          .forEach(site -> effects.add(new Effect.UnsealedKeyring(site.name())));
    }
  }

  private void otherWork() {
    Annotation.REQUESTS.stream()
        .filter(request -> request.on(stored).isPresent())
        .forEach(request -> effects.add(new Effect.PendingRequest(request)));
    if (stored.status().filter(Status::initialRestoreFailed).isPresent()) {
      effects.add(Effect.Plain.INITIAL_RESTORE_FAILED);
    }
    if (stored.status().filter(Status::isOperatorRolling).isPresent()) {
      effects.add(Effect.Plain.OPERATOR_UPGRADE_ROLLING);
    }
  }
}
