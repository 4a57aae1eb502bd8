package io.brprep.internal.assess.check;

import io.brprep.internal.bloodraven.group.FaultWords;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.SiteStatus;
import io.brprep.internal.bloodraven.group.Status;
import io.brprep.internal.bloodraven.rollout.Rollout;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Gap;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;

/** The group as it runs. */
final class StatusChecks {
  private static final FieldPath STATUS = FieldPath.of("status");
  private static final Gap NO_STATUS =
      new Gap(Gap.Cause.NOT_GIVEN, "status.sites", "the group has no status to read");

  private StatusChecks() {}

  static void deleting(Subject subject, Findings findings) {
    if (subject.running().filter(running -> running.metadata().deleting()).isPresent()) {
      findings.add(
          FieldPath.of("metadata"),
          "the stored group is being deleted, and its data claims go with it");
    }
  }

  static void unhealthy(Subject subject, Findings findings) {
    withStatus(
        subject,
        findings,
        Status::tellsHealth,
        (running, status) -> {
          List<String> faults = FaultWords.faults(status, running);
          if (!faults.isEmpty()) {
            findings.add(STATUS, "the group is unhealthy: " + String.join("; ", faults));
          }
        });
  }

  /** With nothing to restart, this looks at the standby that the next update would promote. */
  static void laggingStandby(Subject subject, Findings findings) {
    withStatus(
        subject,
        findings,
        (status, running) -> !status.sites().isEmpty(),
        (running, status) ->
            subject
                .rollout()
                .flatMap(Rollout::nextPrimary)
                .flatMap(status::site)
                .filter(site -> !site.writable())
                .ifPresent(site -> lag(subject, running, site, findings)));
  }

  private static void lag(Subject subject, Group running, SiteStatus site, Findings findings) {
    boolean byUpdate = subject.plan().map(plan -> !plan.causes().isEmpty()).orElse(true);
    findings.given(
        site.lagPast(running.lagLimitSeconds()),
        lag ->
            lag.ifPresent(
                past ->
                    findings.add(
                        STATUS,
                        "standby %s, which %s promotes, %s"
                            .formatted(
                                site.name(),
                                byUpdate ? "an update" : "the failover",
                                FaultWords.predicate(past)))));
  }

  static void rolloutInProgress(Subject subject, Findings findings) {
    subject.running().flatMap(Group::staleStatus).ifPresent(findings::cannotTell);
    Optional<Status> status = subject.running().flatMap(Group::status);
    if (status.isEmpty() || status.get().stall().isPresent()) {
      return;
    }
    Optional<String> phase = status.get().runningUpdate();
    if (phase.isPresent()) {
      findings.add(STATUS, "an update of this group is still running (" + phase.get() + ")");
    } else if (status.get().isQueuedForOperator()) {
      findings.add(STATUS, "a rollout of this group is queued behind an operator upgrade");
    } else if (status.get().isOperatorRolling() && !status.get().isOperatorStalled()) {
      findings.add(STATUS, "an operator upgrade is rolling through this group");
    }
  }

  static void rolloutStalled(Subject subject, Findings findings) {
    Optional<Status> status = subject.running().flatMap(Group::status);
    Optional<String> stall = status.flatMap(Status::stall);
    if (stall.isPresent()) {
      findings.add(
          STATUS,
          "an update of this group has stalled"
              + (stall.get().isEmpty() ? "" : ": " + stall.get()));
    } else if (status.filter(Status::isOperatorStalled).isPresent()) {
      findings.add(STATUS, "an operator upgrade has stalled in this group");
    }
  }

  private static void withStatus(
      Subject subject,
      Findings findings,
      BiPredicate<Status, Group> tells,
      BiConsumer<Group, Status> check) {
    if (subject.running().isEmpty()) {
      return;
    }
    Group running = subject.running().get();
    running
        .status()
        .filter(status -> tells.test(status, running))
        .ifPresentOrElse(
            status -> check.accept(running, status), () -> findings.cannotTell(NO_STATUS));
  }
}
