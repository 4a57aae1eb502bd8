package io.brprep.internal.bloodraven.rollout;

import io.brprep.internal.bloodraven.group.Annotation;
import io.brprep.internal.bloodraven.group.FailoverHold;
import io.brprep.internal.bloodraven.group.FailoverRun;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Status;
import io.brprep.internal.kubernetes.objects.Lease;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads what holds the operator's work from a group's status, annotations and Leases. */
public final class Holds {

  private Holds() {}

  /** The holds that the group itself shows. */
  public static List<Blocker> of(Group group) {
    List<Blocker> holds = new ArrayList<>();
    group.status().ifPresent(status -> addFrom(group, status, holds));
    FailoverHold.on(group).ifPresent(hold -> holds.add(Blocker.Kind.FAILOVER_HELD.of(hold.run())));
    if (Annotation.REVOKE_DEPLOYMENT_LEASES.on(group).isPresent()) {
      holds.add(Blocker.Kind.LEASE_REVOCATION_PENDING.of(""));
    }
    return holds;
  }

  /** What keeps a rollout that has begun, or is queued, from going on. */
  public static Optional<Blocker.Id> ofEarlierRollout(Group group) {
    return group.status().flatMap(Holds::ofEarlierRollout);
  }

  private static Optional<Blocker.Id> ofEarlierRollout(Status status) {
    if (status.stall().isPresent()) {
      return Optional.of(Blocker.Id.UPDATE_STALLED);
    }
    return status.isOperatorStalled() || status.isQueuedForOperator()
        ? Optional.of(Blocker.Id.OPERATOR_ROLLOUT)
        : Optional.empty();
  }

  /** The Leases by which deploying applications hold the group. The status does not show them. */
  public static List<Blocker> ofLeases(ObjectId group, List<Lease> leases, Instant now) {
    return leases.stream()
        .filter(lease -> lease.holds(group, now))
        .map(lease -> Blocker.Kind.LEASE_HELD.of(lease.id().name()))
        .toList();
  }

  /** Why the operator has put off a planned failover that was asked for, if it has. */
  public static Optional<Blocker> ofPending(FailoverRun run) {
    if (!run.isPending()) {
      return Optional.empty();
    }
    Blocker.Kind kind = Blocker.Kind.NOT_ADMITTED_YET;
    if (run.phase().equals("Deferred")) {
      kind =
          run.waitsFor().equals("DeploymentHold")
              ? Blocker.Kind.DEFERRED_FOR_LEASE
              : Blocker.Kind.DEFERRED_FOR_COOLDOWN;
    }
    return Optional.of(kind.of(run.waitsFor()));
  }

  private static void addFrom(Group group, Status status, List<Blocker> holds) {
    status
        .stall()
        .map(Blocker.Kind.UPDATE_STALLED::of)
        .or(() -> status.runningUpdate().map(Blocker.Kind.UPDATE_RUNNING::of))
        .ifPresent(holds::add);
    if (status.runningClone().isPresent()) {
      Blocker.Kind kind =
          Clones.areIntoReaders(group, status)
              ? Blocker.Kind.READER_BOOTSTRAPPING
              : Blocker.Kind.BOOTSTRAPPING;
      holds.add(kind.of(status.runningClone().get()));
    }
    status
        .plannedFailover()
        .filter(FailoverRun::isUnderWay)
        .ifPresent(run -> holds.add(Blocker.Kind.FAILOVER_RUNNING.of(run.phase())));
    status
        .runningRestore()
        .ifPresent(run -> holds.add(Blocker.Kind.RESTORE_RUNNING.of(run.phase())));

    if (status.isQueuedForOperator()) {
      holds.add(Blocker.Kind.OPERATOR_UPGRADE_QUEUED.of(""));
    }
  }
}
