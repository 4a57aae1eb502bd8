package io.brprep.internal.bloodraven.health;

import static io.brprep.internal.bloodraven.health.Quoting.bracket;
import static io.brprep.internal.bloodraven.health.Quoting.saying;
import static io.brprep.internal.bloodraven.health.Runbook.step;
import static java.util.stream.Collectors.joining;

import io.brprep.internal.bloodraven.group.LongOperations;
import io.brprep.internal.bloodraven.group.LongOperations.Reclones;
import io.brprep.internal.bloodraven.group.LongOperations.RestoreRun;
import io.brprep.internal.bloodraven.group.SiteNames;
import io.brprep.internal.bloodraven.group.SiteStatus;
import io.brprep.internal.bloodraven.group.Status;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Whether data is being loaded into a site, by a clone or a restore, or that has failed. */
final class RestoreHealth {
  private RestoreHealth() {}

  static void examine(Examination exam) {
    examineClone(exam);
    examineInitialRestore(exam);
    examineRestoreInPlace(exam);
    exam.status().operations().reclones().ifPresent(reclones -> examineReclones(exam, reclones));
  }

  private static void examineClone(Examination exam) {
    Status status = exam.status();
    if (status.runningClone().isPresent()) {
      String message = status.condition("Bootstrapping").orElseThrow().message();
      exam.found()
          .add(
              Symptom.of(
                  Reason.Kind.CLONE_RUNNING,
                  "a site is being cloned"
                      + bracket(status.runningClone().get())
                      + saying(message)));
      return;
    }
    List<String> messages =
        Stream.of(status.degraded("BootstrapFailed"), status.condition("Bootstrapping"))
            .flatMap(Optional::stream)
            .filter(condition -> Set.of("BootstrapFailed", "Failed").contains(condition.reason()))
            .map(Status.Condition::message)
            .distinct()
            .toList();
    if (!messages.isEmpty()) {
      String message = messages.stream().filter(each -> !each.isEmpty()).collect(joining("; "));
      List<String> followers =
          SiteNames.in(message, exam.group()).stream()
              .filter(site -> !status.activeSite().equals(Optional.of(site)))
              .filter(site -> status.site(site).filter(SiteStatus::writable).isEmpty())
              .toList();
      exam.found().add(new CloneFailed(followers, message));
    }
  }

  private static void examineInitialRestore(Examination exam) {
    Optional<RestoreRun> run = exam.status().operations().initialRestore();
    if (run.filter(RestoreRun::failed).isPresent()) {
      exam.found().add(new RestoreFailed(false, run.get().jobName(), run.get().message()));
    } else if (exam.says("Ready", "InitFromBackupFailed")) {
      exam.found()
          .add(
              new RestoreFailed(
                  false,
                  Optional.empty(),
                  exam.status().condition("Ready").orElseThrow().message()));
    } else if (run.filter(known -> !known.hasEnded()).isPresent()
        && exam.status().isRecognised("status.restore.phase")) {
      exam.found().add(running("its initFromBackup is still loading" + bracket(run.get().phase())));
    } else if (run.isEmpty() && isRequested(exam, false)) {
      exam.found()
          .cannotRuleOut(
              Reason.Kind.RESTORE_RUNNING,
              new Gap(
                  Gap.Cause.UNTELLING,
                  "status.restore",
                  "the status does not say that initFromBackup has ended"));
    }
  }

  private static void examineRestoreInPlace(Examination exam) {
    LongOperations operations = exam.status().operations();
    Optional<RestoreRun> run = operations.restoreInPlace();
    boolean requested = isRequested(exam, true);
    if (run.filter(known -> !known.hasEnded()).isPresent()) {
      if (exam.status().isRecognised("status.restoreInPlace.phase")) {
        exam.found()
            .add(
                running(
                    "an in-place restore is running"
                        + bracket(run.get().phase())
                        + ", and automatic failover is off meanwhile"));
      }
    } else if (run.filter(RestoreRun::failed).isPresent()) {
      // The operator spends a request's confirm when it begins to load, so one that is left was
      // turned down.
      boolean turnedDown =
          (requested || run.get().neverLoaded())
              && run.get().jobName().isEmpty()
              && !operations.offlineFence();
      if (!turnedDown) {
        exam.found().add(new RestoreFailed(true, run.get().jobName(), run.get().message()));
      }
    } else if (operations.offlineFence()) {
      exam.found().add(running("a restore still keeps clients out of the primary"));
    } else if (requested) {
      exam.found()
          .add(
              Symptom.of(
                  Reason.Kind.RESTORE_REQUESTED,
                  "spec.restoreInPlace asks for a restore that has not begun"));
    }
  }

  private static boolean isRequested(Examination exam, boolean inPlace) {
    return exam.group().restores().stream().anyMatch(restore -> restore.inPlace() == inPlace);
  }

  private static void examineReclones(Examination exam, Reclones reclones) {
    if (reclones.isHeld()) {
      exam.found().add(new ReclonesHeld(reclones.pending()));
    } else if (exam.status().isRecognised("status.restoreReclones.phase")) {
      exam.found()
          .add(
              running(
                  "followers wait to be recloned after a restore"
                      + bracket(Words.few(reclones.pending()))
                      + saying(Words.few(reclones.failures()))));
    }
  }

  private static Reason running(String words) {
    return Symptom.of(Reason.Kind.RESTORE_RUNNING, words);
  }

  /**
   * The last clone failed.
   *
   * @param sites the followers that the operator's message names
   */
  private record CloneFailed(List<String> sites, String message) implements Reason {
    @Override
    public Kind kind() {
      return Kind.CLONE_FAILED;
    }

    @Override
    public String describe() {
      return "the last clone into a site failed" + saying(message);
    }

    @Override
    public List<String> next(Runbook runbook) {
      if (sites.size() != 1) {
        return List.of(
            step("Find the site and the cause, and mend that", runbook.describeGroup()),
            "Then reclone that site, which destroys whatever data it has");
      }
      String site = sites.get(0);
      return List.of(
          step("Find the cause, and mend it", runbook.logs(site, "mysql")),
          runbook.recloneStep(
              "Then reclone " + site + ", which destroys whatever data it has", site));
    }
  }

  private record RestoreFailed(boolean inPlace, Optional<String> job, String message)
      implements Reason {
    @Override
    public Kind kind() {
      return Kind.RESTORE_FAILED;
    }

    @Override
    public String describe() {
      return (inPlace
              ? "the last in-place restore failed, and may have left the primary half loaded"
              : "its initFromBackup failed, so the group is not serving")
          + saying(message);
    }

    @Override
    public List<String> next(Runbook runbook) {
      String log =
          job.map(
                  name ->
                      step(
                          "Keep the Job's log, and mend the cause",
                          runbook.kubectl("logs", "job/" + name, "--tail=-1") + " > restore.log"))
              .orElse(
                  step("Find the cause and the Job, and keep its log", runbook.describeGroup()));
      return inPlace
          ? List.of(
              log,
              "Reclone no follower: they may have the only copy of the data from before the"
                  + " restore",
              step(
                  "To try again, which replaces the data once more, set spec.restoreInPlace.confirm"
                      + " to a later time",
                  runbook.editGroup()))
          : List.of(
              log,
              step(
                  "The operator does not try again. Delete the group, which destroys its claims,"
                      + " and apply it anew",
                  runbook.kubectl("delete", runbook.self())));
    }
  }

  private record ReclonesHeld(List<String> followers) implements Reason {
    @Override
    public Kind kind() {
      return Kind.RESTORE_FAILED;
    }

    @Override
    public String describe() {
      return "after a failed restore the followers"
          + bracket(Words.few(followers))
          + " are held with their earlier data, and wait for a person";
    }

    @Override
    public List<String> next(Runbook runbook) {
      return List.of(
          step("Read why the restore failed", runbook.describeGroup()),
          "Dump a held follower before anything else: it may have the only copy of the data from"
              + " before the restore",
          "Then restore again, after which the operator reclones the followers and so destroys that"
              + " data");
    }
  }
}
