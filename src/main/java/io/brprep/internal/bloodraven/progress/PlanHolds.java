package io.brprep.internal.bloodraven.progress;

import static java.util.stream.Collectors.toSet;

import io.brprep.internal.bloodraven.change.Witness;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Status;
import io.brprep.internal.bloodraven.rollout.Blocker;
import io.brprep.internal.bloodraven.rollout.Holds;
import io.brprep.internal.bloodraven.rollout.RemainingUpdate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** What holds a plan up, without the plan's own work. */
final class PlanHolds {
  private PlanHolds() {}

  static List<Blocker> of(PlanEvidence evidence, List<WatchStep.State> states) {
    WatchPlan plan = evidence.plan();
    Group group = evidence.group();
    List<Blocker> holds = new ArrayList<>(Holds.of(group));
    if (group.status().flatMap(Status::stall).isEmpty()) {
      Stalls.reported(group)
          .ifPresent(message -> holds.add(new Blocker.Hold(Blocker.Kind.UPDATE_STALLED, message)));
    }
    if (evidence.isSpecStored()) {
      holds.removeIf(hold -> isOwnWork(hold, plan));
    }
    if (plan.kind() == WatchPlan.Kind.FAILOVER) {
      evidence.newRun().flatMap(Holds::ofPending).ifPresent(holds::add);
    } else if (isOperatorsTurn(evidence, states)) {
      holds.addAll(leases(evidence));
      halt(evidence, states).ifPresent(holds::add);
    }
    return holds;
  }

  private static boolean isOwnWork(Blocker hold, WatchPlan plan) {
    boolean failsOver = plan.kind() == WatchPlan.Kind.FAILOVER;
    return hold.is(failsOver ? Blocker.Kind.FAILOVER_RUNNING : Blocker.Kind.UPDATE_RUNNING)
        || (hold.is(Blocker.Kind.RESTORE_RUNNING) && plan.expects(Witness.RESTORE_RUN))
        || (hold.is(Blocker.Kind.BOOTSTRAPPING) && plan.expects(Witness.RECLONE_RUN));
  }

  /** While the operator is at work, a site that is down is only restarting. */
  private static boolean isOperatorsTurn(PlanEvidence evidence, List<WatchStep.State> states) {
    return evidence.isSpecStored() && !states.contains(WatchStep.State.RUNNING);
  }

  private static List<Blocker> leases(PlanEvidence evidence) {
    return evidence.plan().isCreate()
        ? List.of()
        : evidence.seen().leaseHolds(evidence.group(), evidence.now());
  }

  private static Optional<Blocker> halt(PlanEvidence evidence, List<WatchStep.State> states) {
    if (evidence.group().status().flatMap(Status::runningUpdate).isPresent()) {
      return Optional.empty();
    }
    Set<String> behind =
        IntStream.range(0, states.size())
            .filter(step -> states.get(step) == WatchStep.State.PENDING)
            .mapToObj(evidence.plan().steps()::get)
            .filter(WatchStep::isRestart)
            .map(WatchStep::site)
            .collect(toSet());
    return RemainingUpdate.of(evidence.group(), behind, Set.of()).halt();
  }
}
