package io.brprep.internal.assess.check;

import io.brprep.internal.bloodraven.group.FaultWords;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.SiteStatus;
import io.brprep.internal.bloodraven.group.Status;
import io.brprep.internal.bloodraven.rollout.Rollout;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Gap;
import java.util.Optional;

/** The lag of the standby that is about to take over. */
final class LagChecks {
  private static final Gap NO_STATUS =
      new Gap(Gap.Cause.NOT_GIVEN, "status.sites", "the group has no status to read");

  private LagChecks() {}

  /** With nothing to restart, this looks at the standby that the next update would promote. */
  static void laggingStandby(Subject subject, Findings findings) {
    if (subject.running().isEmpty()) {
      return;
    }
    Optional<Status> status =
        subject.running().get().status().filter(known -> !known.sites().isEmpty());
    if (status.isEmpty()) {
      findings.cannotTell(NO_STATUS);
      return;
    }
    subject
        .rollout()
        .flatMap(Rollout::nextPrimary)
        .flatMap(status.get()::site)
        .filter(site -> !site.writable())
        .ifPresent(site -> lag(subject, subject.running().get(), site, findings));
  }

  private static void lag(Subject subject, Group running, SiteStatus site, Findings findings) {
    boolean byUpdate = subject.plan().map(plan -> !plan.causes().isEmpty()).orElse(true);
    findings.given(
        site.lagPast(running.lagLimitSeconds()),
        lag ->
            lag.ifPresent(
                past ->
                    findings.add(
                        FieldPath.of("status"),
                        "standby %s, which %s promotes, %s"
                            .formatted(
                                site.name(),
                                byUpdate ? "an update" : "the failover",
                                FaultWords.predicate(past)))));
  }
}
