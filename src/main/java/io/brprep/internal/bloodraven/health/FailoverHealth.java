package io.brprep.internal.bloodraven.health;

import static io.brprep.internal.bloodraven.health.Quoting.bracket;
import static io.brprep.internal.bloodraven.health.Quoting.saying;
import static io.brprep.internal.bloodraven.health.Runbook.step;

import io.brprep.internal.bloodraven.group.Annotation;
import io.brprep.internal.bloodraven.group.DnsEndpoint;
import io.brprep.internal.bloodraven.group.FailoverHold;
import io.brprep.internal.bloodraven.group.FailoverRun;
import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.bloodraven.group.Status;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Words;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Whether a planned failover waits, runs, or has left something behind. */
final class FailoverHealth {
  private FailoverHealth() {}

  static void examine(Examination exam) {
    Status status = exam.status();
    Optional<FailoverHold> hold = FailoverHold.on(exam.group());
    hold.ifPresent(standing -> exam.found().add(new Held(standing)));
    if (hold.isEmpty()
        && Annotation.PLANNED_FAILOVER_TERMINAL
            .on(exam.group())
            .filter(text -> !text.contains("outcome"))
            .isPresent()) {
      exam.found()
          .cannotRuleOut(
              Reason.Kind.FAILOVER_HELD,
              new Gap(
                  Gap.Cause.UNTELLING,
                  Annotation.PLANNED_FAILOVER_TERMINAL.key(),
                  "brprep cannot read how the last planned failover ended"));
    }
    if (status.plannedFailover().isEmpty()
        || !status.isRecognised("status.plannedFailover.phase")) {
      return;
    }
    FailoverRun run = status.plannedFailover().get();
    String failover = "a planned failover" + run.target().map(site -> " to " + site).orElse("");
    if (run.isUnderWay()) {
      exam.found()
          .add(
              Symptom.of(
                  Reason.Kind.FAILOVER_RUNNING, failover + " is under way" + bracket(run.phase())));
    } else if (run.isPending()) {
      exam.found()
          .add(
              Symptom.of(
                  Reason.Kind.REQUEST_PENDING,
                  failover + " is pending" + bracket(run.phase(), run.waitsFor())));
    } else if (run.brokeOff() && hold.isEmpty() && !isSettled(exam, run)) {
      exam.found().add(new BrokeOff(run));
    }
  }

  /** The record stays for ever, but a later promotion or a person's acknowledgement outdates it. */
  private static boolean isSettled(Examination exam, FailoverRun run) {
    Optional<Instant> promoted =
        exam.status().lastFailover().fold(time -> time, gap -> Optional.empty());
    boolean promotedSince =
        promoted.isPresent() && run.completionTime().filter(promoted.get()::isAfter).isPresent();
    boolean acknowledged =
        run.outcome().equals("ManualRecoveryRequired")
            && exam.status()
                .condition("AutomaticFailoverHeld")
                .filter(Status.Condition::isFalse)
                .isPresent();
    return promotedSince || acknowledged;
  }

  private record Held(FailoverHold hold) implements Reason {
    @Override
    public Kind kind() {
      return Kind.FAILOVER_HELD;
    }

    @Override
    public String describe() {
      String ambiguous =
          hold.ambiguousSites().isEmpty()
              ? ""
              : Words.few(hold.ambiguousSites()) + " may have taken writes";
      return "automatic failover is off, since %s left a hold%s%s"
          .formatted(
              hold.run().isEmpty() ? "a planned failover" : "planned failover " + hold.run(),
              bracket(ambiguous),
              saying(hold.reason()));
    }

    @Override
    public List<String> next(Runbook runbook) {
      List<String> steps = new ArrayList<>();
      for (Site site : runbook.group().candidates()) {
        steps.add(
            step(
                "See whether " + site.name() + " is writable, and what it has executed",
                runbook.sql(
                    site.name(), "SELECT @@global.super_read_only, @@global.gtid_executed")));
      }
      steps.add(
          step(
              "Leave exactly one of them writable, the one that has every transaction, with DNS on"
                  + " it",
              runbook.kubectl(
                  "get",
                  "dnsendpoint/" + DnsEndpoint.idFor(runbook.group().id()).name(),
                  "-o",
                  "yaml")));
      steps.add(
          hold.run().isEmpty()
              ? step(
                  "Only then acknowledge the hold, with the annotation"
                      + " acknowledge-planned-failover-hold and the runID that this shows",
                  runbook.describeGroup())
              : step(
                  "Only then acknowledge the hold",
                  runbook.annotate("acknowledge-planned-failover-hold", hold.run())));
      return steps;
    }
  }

  private record BrokeOff(FailoverRun run) implements Reason {
    @Override
    public Kind kind() {
      return Kind.FAILOVER_FAILED;
    }

    @Override
    public String describe() {
      return "the last planned failover broke off without a rollback"
          + bracket(
              Stream.concat(run.result().stream(), run.warnings().stream()).toArray(String[]::new));
    }

    @Override
    public List<String> next(Runbook runbook) {
      return List.of(
          step("Read its result and its warnings", runbook.describeGroup()),
          run.warnings().contains("FenceNotAttributable")
              ? "If the former primary is still fenced and no other site is writable, lift its"
                  + " fence by hand; the operator will not"
              : "Wait until one site is writable; the operator lifts its own fence",
          "Only then ask for the failover again, which also replaces this record");
    }
  }
}
