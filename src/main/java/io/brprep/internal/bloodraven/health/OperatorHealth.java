package io.brprep.internal.bloodraven.health;

import static io.brprep.internal.bloodraven.health.Quoting.bracket;
import static io.brprep.internal.bloodraven.health.Runbook.step;

import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.OperatorLease;
import io.brprep.internal.bloodraven.group.OperatorPod;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Whether the operator runs, and has seen the stored spec. Without it a status only looks good. */
public final class OperatorHealth {
  /**
   * The time that a new leader may take, before a Lease that has run out means that there is none.
   */
  private static final Duration HANDOVER = Duration.ofMinutes(1);

  private static final String CONSEQUENCE = ", so nothing fails over and every status is stale";

  private OperatorHealth() {}

  static void examineLiveness(HealthSource source, Reasons found) {
    Fact<Instant> serverTime = source.serverTime();
    found.given(
        source.operatorLeases(),
        Reason.Kind.OPERATOR_NOT_RUNNING,
        leases -> {
          if (leases.isEmpty()) {
            found.given(
                source.operatorPods(),
                Reason.Kind.OPERATOR_NOT_RUNNING,
                pods -> byPods(pods, found));
          } else {
            found.given(
                serverTime,
                Reason.Kind.OPERATOR_NOT_RUNNING,
                now -> byLease(newest(leases), now, source, found));
          }
        });
  }

  /** Without leader election there is no Lease. */
  private static void byPods(List<OperatorPod> pods, Reasons found) {
    if (pods.stream().noneMatch(OperatorPod::ready)) {
      found.add(new NotRunning(Optional.empty(), pods.stream().findFirst()));
    }
  }

  private static void byLease(
      OperatorLease lease, Instant now, HealthSource source, Reasons found) {
    String what = "lease " + lease.namespace() + "/" + OperatorLease.NAME;
    if (lease.expires().isEmpty()) {
      found.cannotRuleOut(
          Reason.Kind.OPERATOR_NOT_RUNNING,
          new Gap(Gap.Cause.FAILED, what, "it does not say when it runs out"));
    } else if (lease.expires().get().plus(HANDOVER).isBefore(now)) {
      Optional<OperatorPod> pod =
          source
              .operatorPods()
              .fold(
                  pods -> pods.stream().filter(each -> !each.ready()).findFirst(),
                  gap -> Optional.empty());
      found.add(new NotRunning(Optional.of(lease), pod));
    } else if (lease.expires().get().isBefore(now)) {
      found.cannotRuleOut(
          Reason.Kind.OPERATOR_NOT_RUNNING,
          new Gap(
              Gap.Cause.UNTELLING,
              what,
              "the operator's Lease has just run out, and no new leader has it yet"));
    }
  }

  /** An earlier installation in another namespace may have left its Lease behind. */
  private static OperatorLease newest(List<OperatorLease> leases) {
    return leases.stream()
        .max(Comparator.comparing(lease -> lease.expires().orElse(Instant.MIN)))
        .orElseThrow();
  }

  static void examineSpecSeen(Examination exam) {
    Group group = exam.group();
    group
        .staleStatus()
        .ifPresent(gap -> exam.found().cannotRuleOut(Reason.Kind.SPEC_NOT_SEEN, gap));
    if (group.release().generation() != Generation.V1_6
        && group.metadata().generation().isPresent()
        && exam.status().observedGeneration().isEmpty()) {
      exam.found()
          .cannotRuleOut(
              Reason.Kind.SPEC_NOT_SEEN,
              new Gap(
                  Gap.Cause.UNTELLING,
                  "status.observedGeneration",
                  "the status does not say which spec the operator has seen"));
    }
  }

  /**
   * The group without a {@code status.rollout} that means nothing any more. An operator whose
   * pacing is off leaves such a record as it finds it, for ever.
   */
  public static Group withoutOutdatedRollout(Group stored, HealthSource source) {
    boolean unpaced =
        leaderIfInQueue(stored, source).filter(pod -> !pod.pacesRollouts()).isPresent();
    return unpaced ? stored.with(stored.status().orElseThrow().withoutOperatorRollout()) : stored;
  }

  /**
   * The operator's working pod. It is read only for a group that is in the operator's own queue.
   */
  static Optional<OperatorPod> leaderIfInQueue(Group stored, HealthSource source) {
    if (stored
        .status()
        .filter(status -> status.isQueuedForOperator() || status.isOperatorRolling())
        .isEmpty()) {
      return Optional.empty();
    }
    List<OperatorPod> pods = source.operatorPods().fold(known -> known, gap -> List.of());
    List<OperatorLease> leases = source.operatorLeases().fold(known -> known, gap -> List.of());
    if (leases.isEmpty()) {
      return pods.stream().filter(OperatorPod::ready).findFirst();
    }
    OperatorLease lease = newest(leases);
    var holder = new ObjectId(lease.namespace(), lease.holder());
    return pods.stream().filter(pod -> pod.id().equals(holder)).findFirst();
  }

  /**
   * The operator does not run.
   *
   * @param lease the one that has run out, if there is one
   * @param pod a pod of it that is not Ready
   */
  private record NotRunning(Optional<OperatorLease> lease, Optional<OperatorPod> pod)
      implements Reason {
    @Override
    public Kind kind() {
      return Kind.OPERATOR_NOT_RUNNING;
    }

    @Override
    public String describe() {
      String sign =
          lease
              .map(
                  known ->
                      "its Lease in namespace %s ran out at %s"
                          .formatted(known.namespace(), known.expires().orElseThrow()))
              .orElse("it has no Lease and no Ready pod");
      String trouble =
          pod.flatMap(
                  known -> known.trouble().map(why -> "pod " + known.id() + " " + why.describe()))
              .orElse("");
      return "the operator is not running: " + sign + bracket(trouble) + CONSEQUENCE;
    }

    @Override
    public Optional<String> commonCause() {
      return Optional.of("the operator is not running");
    }

    @Override
    public List<String> next(Runbook runbook) {
      Optional<String> namespace =
          pod.map(known -> known.id().namespace()).or(() -> lease.map(OperatorLease::namespace));
      String hold = "Change nothing, and drain no node, until it runs again";
      if (namespace.isEmpty()) {
        return List.of(
            step(
                "Find its Deployment, and scale it up or install it again",
                runbook.kubectlAnywhere("get", "deployments", "-A", "-l", OperatorPod.SELECTOR)),
            hold);
      }
      return List.of(
          step(
              "See why it has no working pod",
              runbook.kubectlIn(
                  namespace.get(), "describe", "deployments,pods", "-l", OperatorPod.SELECTOR)),
          step(
              "Read its log, which names a definition that is too old for it",
              runbook.kubectlIn(namespace.get(), "logs", "-l", OperatorPod.SELECTOR, "--tail=100")),
          hold);
    }
  }
}
