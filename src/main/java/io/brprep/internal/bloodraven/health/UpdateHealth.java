package io.brprep.internal.bloodraven.health;

import static io.brprep.internal.bloodraven.health.Quoting.bracket;
import static io.brprep.internal.bloodraven.health.Quoting.saying;
import static io.brprep.internal.bloodraven.health.Runbook.step;

import io.brprep.internal.bloodraven.group.Annotation;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.LongOperations.OperatorRollout;
import io.brprep.internal.bloodraven.group.Status;
import io.brprep.internal.core.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Whether an update runs, is queued, has stalled or is held, and whether a request waits. */
final class UpdateHealth {
  private UpdateHealth() {}

  static void examine(Examination exam) {
    examineUpdate(exam.status(), exam.found());
    Group group = exam.group();
    Stream.concat(Annotation.REQUESTS.stream(), Stream.of(Annotation.REVOKE_DEPLOYMENT_LEASES))
        .forEach(
            request ->
                request.on(group).ifPresent(value -> exam.found().add(pending(request, value))));
    exam.found()
        .given(
            exam.source().leases(group.id().namespace()),
            Reason.Kind.LEASE_HELD,
            leases ->
                leases.stream()
                    .filter(lease -> lease.holds(group.id(), exam.now()))
                    .forEach(
                        lease ->
                            exam.found()
                                .add(
                                    Symptom.of(
                                        Reason.Kind.LEASE_HELD,
                                        "an application's deployment holds Lease "
                                            + lease.id().name()))));
  }

  private static Reason pending(Annotation request, String value) {
    return Symptom.of(
        Reason.Kind.REQUEST_PENDING,
        "the request " + Words.id(request) + " is pending" + bracket(Words.abridge(value)));
  }

  private static void examineUpdate(Status status, Reasons found) {
    Optional<OperatorRollout> rollout = status.operations().rollout();
    String queue = rollout.map(OperatorRollout::message).orElse("");
    if (status.stall().isPresent()) {
      found.add(new Stalled(false, status.stall().get()));
      return;
    }
    if (status.isOperatorStalled()) {
      found.add(new Stalled(true, queue));
    }
    if (status.runningUpdate().isPresent() && status.isRecognised("status.updatePhase")) {
      found.add(
          running(
              "an update of this group is still running (" + status.runningUpdate().get() + ")"));
    } else if (status.isQueuedForOperator()) {
      found.add(
          running("a rollout of this group is queued behind an operator upgrade" + bracket(queue)));
    } else if (rollout.filter(OperatorRollout::isRolling).isPresent()) {
      found.add(running("an operator upgrade is rolling through this group"));
    }
  }

  private static Reason running(String words) {
    return Symptom.of(Reason.Kind.UPDATE_RUNNING, words);
  }

  /**
   * An update has stopped at a pod that is not Ready.
   *
   * @param ofOperator whether it is the operator's own upgrade, which then halts for every group
   */
  private record Stalled(boolean ofOperator, String message) implements Reason {
    @Override
    public Kind kind() {
      return Kind.UPDATE_STALLED;
    }

    @Override
    public String describe() {
      return (ofOperator
              ? "an operator upgrade has stalled in this group"
              : "an update of this group has stalled")
          + saying(message);
    }

    @Override
    public List<String> next(Runbook runbook) {
      List<String> steps = new ArrayList<>();
      steps.add(
          step(
              "Find the pod that is not Ready, and mend it; the update goes on once it has been"
                  + " Ready for 30s",
              runbook.listPods()));
      if (ofOperator) {
        steps.add(
            step(
                "Only if the cause is this group's own, let the other groups go on",
                runbook.annotate("rollout-release-slot", "true")));
      }
      return steps;
    }
  }
}
