package io.brprep.internal.cli.command;

import io.brprep.internal.assess.result.GroupResult;
import io.brprep.internal.assess.result.Report;
import io.brprep.internal.assess.result.Report.Outcome;
import io.brprep.internal.bloodraven.view.ClusterOrigin;
import io.brprep.internal.cli.flags.Flags;
import io.brprep.internal.cli.flags.PolicyFlags;
import io.brprep.internal.kubernetes.values.GoDuration;
import io.brprep.internal.output.NoGo;
import io.brprep.internal.output.Notes;
import io.brprep.internal.output.Presentation;
import io.brprep.internal.output.Renderer;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/** Prints a report on standard output, and its notes, errors and NO-GO line on standard error. */
final class ReportPrinter {
  private final Invocation call;
  private final Flags flags;
  private final ProcessContext process;

  ReportPrinter(Invocation call) {
    this.call = call;
    this.flags = call.flags();
    this.process = call.process();
  }

  Outcome outcome(Report report) {
    return report.outcome(flags.policy.failOn);
  }

  Renderer renderer() {
    boolean isTerminal = process.outIsTerminal();
    return flags.output.format.renderer(
        new Presentation(
            colors(isTerminal),
            isTerminal,
            call.policyFile(),
            flags.read.excludes.stream().filter(glob -> !glob.isBlank()).toList(),
            flags.policy.failOn));
  }

  Outcome print(Report report) throws IOException {
    renderer().render(report, process.out());
    process.out().flush();
    if (!isQuiet()) {
      Notes.of(report, flags.output.format).forEach(this::say);
    }
    sayAge(report);
    sayCreates(report);
    sayErrors(report);
    sayNoGo(report);
    return outcome(report);
  }

  /** The report has only the recording's time, so that it stays the same whenever it is made. */
  private void sayAge(Report report) {
    Optional<Instant> recorded = report.cluster().flatMap(ClusterOrigin::recordedAt);
    if (recorded.filter(process.clock().instant()::isAfter).isPresent() && !isQuiet()) {
      Duration age = Duration.between(recorded.get(), process.clock().instant());
      say(
          "note: the recording is "
              + GoDuration.format(age.truncatedTo(ChronoUnit.MINUTES))
              + " old");
    }
  }

  /** A mistyped name or namespace makes an update look like a harmless create. */
  void sayCreates(Report report) {
    for (GroupResult group : report.groups()) {
      if (group.created() && process.errIsTerminal()) {
        say("note: " + group.id() + " is not stored yet, so it is judged as a create");
      }
    }
  }

  void sayErrors(Report report) {
    report.errors().forEach(error -> say(error.message()));
  }

  void sayNoGo(Report report) {
    if (!isQuiet() || outcome(report) == Outcome.NOT_MET) {
      NoGo.of(report, flags.policy.failOn)
          .ifPresent(line -> process.say(line, colors(process.errIsTerminal())));
    }
  }

  void say(String message) {
    process.say(message, false);
  }

  /** {@code --admission core} replaces the old shell script, which kept standard error empty. */
  private boolean isQuiet() {
    return flags.policy.admission == PolicyFlags.Admission.CORE;
  }

  private boolean colors(boolean isTerminal) {
    return flags.output.color.colors(isTerminal, process.environment());
  }
}
