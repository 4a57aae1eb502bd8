package io.brprep.internal.bloodraven.health;

import static io.brprep.internal.bloodraven.health.Quoting.bracket;
import static io.brprep.internal.bloodraven.health.Quoting.saying;
import static io.brprep.internal.bloodraven.health.Runbook.step;
import static java.util.stream.Collectors.joining;

import io.brprep.internal.bloodraven.group.FailoverHold;
import io.brprep.internal.bloodraven.group.FailoverRun;
import io.brprep.internal.bloodraven.group.FaultWords;
import io.brprep.internal.bloodraven.group.PrimaryFault;
import io.brprep.internal.bloodraven.group.SiteStatus;
import io.brprep.internal.bloodraven.group.Status;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Words;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Whether exactly one site takes writes and, if not, whether that is meant to be so. */
final class PrimaryHealth {
  private static final String EXECUTED = "SELECT @@global.gtid_executed";

  /** Longer than a new group's pods take to get their volumes and to start. */
  private static final Duration FIRST_START = Duration.ofMinutes(15);

  private static final Gap NOT_PROBED =
      new Gap(Gap.Cause.STALE, "status.sites", "the operator has not probed every site yet");

  private PrimaryHealth() {}

  static void examine(Examination exam) {
    Status status = exam.status();
    Optional<PrimaryFault> fault = status.primaryFault(exam.group());
    List<SiteStatus> writable = status.sites().stream().filter(SiteStatus::writable).toList();
    if (fault.isEmpty() || !status.tellsHealth(exam.group())) {
      return;
    }
    if (writable.isEmpty() && !status.isRecognised("status.sites[].state")) {
      return; // the word that brprep does not know may mean writable
    }
    exam.found().add(Symptom.of(Reason.Kind.PRIMARY_FAULT, FaultWords.of(fault.get())));
    if (isBeingCreated(exam)) {
      exam.found().add(Symptom.of(Reason.Kind.BEING_CREATED, "the group is still being created"));
    } else if (exam.says("Ready", "Initializing") && operatorsVerdict(status).isEmpty()) {
      exam.found()
          .cannotRuleOut(
              writable.size() > 1 ? Reason.Kind.SPLIT_BRAIN : Reason.Kind.NO_PRIMARY, NOT_PROBED);
    } else if (writable.size() > 1) {
      exam.found().add(new SplitBrain(writable, operatorsWords(status)));
    } else if (writable.isEmpty() && (!status.sites().isEmpty() || confirmsNoWriter(exam))) {
      examineNoWriter(exam);
    }
  }

  private static void examineNoWriter(Examination exam) {
    Status status = exam.status();

    boolean probed =
        status.sites().stream().noneMatch(site -> site.state() == SiteStatus.State.UNKNOWN);
    if (isPlannedPause(exam)) {
      exam.found()
          .add(Symptom.of(Reason.Kind.WRITES_PAUSED, "the operator has paused writes on purpose"));
    } else if (probed || confirmsNoWriter(exam)) {
      exam.found()
          .add(
              new NoPrimary(
                  status.sites(),
                  operatorsWords(status),
                  FailoverHold.on(exam.group()).isPresent()));
    } else {
      exam.found().cannotRuleOut(Reason.Kind.NO_PRIMARY, NOT_PROBED);
    }
  }

  private static boolean confirmsNoWriter(Examination exam) {
    return exam.says("Degraded", "NoPrimary", "TotalLoss")
        || exam.says("Ready", "NoWritablePrimary");
  }

  /** Up to 1.8.0 no condition says so, and only the work that fences the primary tells. */
  private static boolean isPlannedPause(Examination exam) {
    Status status = exam.status();
    if (exam.says("Ready", "PlannedWritePause") || exam.says("Degraded", "PlannedWritePause")) {
      return true;
    }
    boolean fences =
        status.plannedFailover().filter(FailoverRun::isUnderWay).isPresent()
            || status.runningUpdate().equals(Optional.of("Failover"))
            || status.runningRestore().isPresent();
    boolean primaryDown =
        status
            .activeSite()
            .flatMap(status::site)
            .filter(site -> site.state() == SiteStatus.State.UNREACHABLE)
            .isPresent();
    return fences && !primaryDown && !exam.says("Degraded", "TotalLoss");
  }

  /**
   * A new group's sites all start writable, until the operator has cloned one into the others. No
   * field says that a group is new, so this goes by what one that has served would have.
   */
  static boolean isBeingCreated(Examination exam) {
    Status status = exam.status();
    if (status.operations().initialRestore().filter(run -> !run.succeeded()).isPresent()
        || exam.says("Ready", "InitFromBackupInProgress", "InitFromBackupFailed")) {
      return true;
    }
    boolean hasServed =
        status.activeSite().isPresent()
            || status.lastFailover().fold(Optional::isPresent, gap -> true);
    if (hasServed) {
      return false;
    }
    boolean young =
        exam.group()
            .metadata()
            .created()
            .filter(time -> time.plus(FIRST_START).isAfter(exam.now()))
            .isPresent();
    Fact<Boolean> unpublished = exam.source().dnsEndpoint(exam.group().id()).map(Optional::isEmpty);
    if (status.runningClone().isPresent() && !exam.says("Degraded", "NoPrimary", "TotalLoss")) {
      // An old group whose address is published has served, and its clone is a repair.
      return young || unpublished.fold(known -> known, gap -> true);
    }
    return young
        && status.sites().stream().noneMatch(site -> site.state() == SiteStatus.State.READ_ONLY)
        && unpublished.fold(known -> known, gap -> false);
  }

  private static Optional<Status.Condition> operatorsVerdict(Status status) {
    return status.condition("Degraded").filter(Status.Condition::isTrue);
  }

  private static String operatorsWords(Status status) {
    return operatorsVerdict(status).map(Status.Condition::message).orElse("");
  }

  private record SplitBrain(List<SiteStatus> writable, String message) implements Reason {
    @Override
    public Kind kind() {
      return Kind.SPLIT_BRAIN;
    }

    @Override
    public String describe() {
      return "split brain: "
          + writable.stream()
              .map(site -> site.name() + bracket(site.gtidExecuted().orElse("")))
              .collect(joining(" and "))
          + " take writes, so their data drifts apart"
          + saying(message);
    }

    @Override
    public List<String> next(Runbook runbook) {
      List<String> steps = new ArrayList<>();
      steps.add(
          step(
              "See whether the operator has fenced all but one site since",
              runbook.describeGroup()));
      steps.add("If it has not, stop the applications that write");
      for (SiteStatus site : writable) {
        steps.add(
            step("Note what " + site.name() + " has executed", runbook.sql(site.name(), EXECUTED)));
      }
      for (SiteStatus site : writable) {
        steps.add(
            step(
                "Unless " + site.name() + " is the one site that you keep, fence it",
                runbook.sql(site.name(), "SET GLOBAL super_read_only=ON")));
      }
      steps.add(
          "Save each fenced site's own rows with mysqlbinlog, and only then reclone it, which"
              + " destroys its data; run brprep again for those commands");
      return steps;
    }
  }

  /**
   * No site takes writes.
   *
   * @param held whether a planned failover's hold keeps the operator from mending that
   */
  private record NoPrimary(List<SiteStatus> all, String message, boolean held) implements Reason {
    @Override
    public Kind kind() {
      return Kind.NO_PRIMARY;
    }

    @Override
    public String describe() {
      return "no site is writable"
          + bracket(
              all.stream()
                  .map(site -> site.name() + " is " + Words.id(site.state()))
                  .toArray(String[]::new))
          + saying(message);
    }

    @Override
    public List<String> next(Runbook runbook) {
      List<String> steps = new ArrayList<>();
      steps.add(
          step(
              "Read the Events, which say if the operator refuses to promote a site",
              runbook.describeGroup()));
      if (all.stream().anyMatch(site -> site.state() != SiteStatus.State.READ_ONLY)) {
        steps.add(step("Bring back the sites that do not answer", runbook.listPods()));
      }
      steps.add(
          held
              ? "Settle the planned failover's hold, since the operator promotes nobody while it"
                  + " stands"
              : "Wait: once all sites answer, the operator makes the former primary writable again"
                  + " if that has every transaction");
      steps.add(
          "Make a site writable by hand only when the former primary cannot write; a planned"
              + " failover cannot help");
      return steps;
    }
  }
}
