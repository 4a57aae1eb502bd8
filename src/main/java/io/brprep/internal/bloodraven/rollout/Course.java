package io.brprep.internal.bloodraven.rollout;

import io.brprep.internal.bloodraven.group.SiteFault;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The operator's moves from a state to the end, with every wait taken to clear.
 *
 * @param refusals those of the blockers for which a request is turned down
 */
public record Course(
    List<Move.Step> steps, List<Blocker> blockers, List<Blocker> refusals, GroupState end) {
  static Course of(Operator operator, GroupState start) {
    List<Move.Step> steps = new ArrayList<>();
    Set<Blocker> blockers = new LinkedHashSet<>();
    List<Blocker> refusals = new ArrayList<>();
    GroupState state = start;
    for (Move move = operator.next(state); !(move instanceof Move.Done); ) {
      if (move instanceof Move.Halt halt) {
        blockers.add(halt.blocker());
        break;
      }
      if (move instanceof Move.Step step) {
        steps.add(step);
      } else if (move instanceof Move.Wait wait) {
        blockers.addAll(wait.blockers());
      } else if (move instanceof Move.Refuse refuse) {
        blockers.addAll(refuse.blockers());
        refusals.addAll(refuse.blockers());
      }
      state = operator.after(state, move);
      move = operator.next(state);
    }
    return new Course(
        steps,
        blockers.stream().sorted(Comparator.comparing(Blocker::id)).toList(),
        refusals,
        state);
  }

  boolean has(Move.Part part) {
    return steps.stream()
        .anyMatch(step -> step instanceof Move.Restart restart && restart.part() == part);
  }

  List<Move.Promote> promotions() {
    return steps.stream().flatMap(step -> step.asPromotion().stream()).toList();
  }

  /** The drifted sites that are passed over, unless nothing starts at all. */
  List<SiteFault> skipped() {
    boolean neverStarts =
        blockers.stream().anyMatch(blocker -> blocker.is(Blocker.Kind.NO_REPLICATION_USER))
            || (end.primary() instanceof GroupState.Primary.Faulty && !has(Move.Part.AT_ONCE));
    return neverStarts
        ? List.of()
        : end.sites().stream()
            .filter(SiteState::drifted)
            .flatMap(site -> site.passedOver().stream())
            .toList();
  }

  /** Whether the primary loses its role, even if nobody can say to which site. */
  public boolean demotesPrimary() {
    return !promotions().isEmpty() || end.primary() instanceof GroupState.Primary.Lost;
  }
}
