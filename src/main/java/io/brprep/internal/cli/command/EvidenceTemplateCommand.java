package io.brprep.internal.cli.command;

import io.brprep.internal.assess.evidence.EvidenceFile;
import io.brprep.internal.assess.gate.Gate;
import io.brprep.internal.assess.result.Report;
import io.brprep.internal.assess.result.Report.Outcome;
import java.io.IOException;
import java.util.List;

/** {@code --evidence-template}: prints an evidence file with only the change's digest filled in. */
public record EvidenceTemplateCommand(Invocation call) implements Command {
  @Override
  public int run() throws IOException {
    try (var runs = new Runs(call)) {
      return print(runs.report());
    }
  }

  private int print(Report report) throws IOException {
    var printer = new ReportPrinter(call);
    Outcome outcome = report.outcome(List.of());
    if (outcome == Outcome.UNUSABLE) {
      printer.sayErrors(report);
      return outcome.exitCode();
    }

    Gate gate = report.gate().orElseThrow();
    call.process().out().write(EvidenceFile.template(gate.changeDigest()));
    call.process().out().flush();
    printer.sayCreates(report);
    if (outcome == Outcome.REFUSED) {
      printer.say("the API server refuses this group; run without --evidence-template to see why");
      return outcome.exitCode();
    }
    return Outcome.PASSED.exitCode(); // a gate is closed until its evidence is filled in
  }
}
