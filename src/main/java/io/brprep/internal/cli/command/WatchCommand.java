package io.brprep.internal.cli.command;

import io.brprep.internal.cli.Invocation;
import io.brprep.internal.cli.Watching;
import io.brprep.internal.preflight.Report;
import io.brprep.internal.preflight.Report.Outcome;
import io.brprep.internal.watch.Ending;
import java.io.IOException;

/** {@code --watch}: reports on a live call or a saved plan, and follows the change to its end. */
public record WatchCommand(Invocation call) implements Command {
  /** What a shell reports for a program that Ctrl-C has ended. */
  private static final int INTERRUPTED = 130;

  @Override
  public int run() throws IOException {
    try (var runs = new Runs(call)) {
      return follow(runs);
    }
  }

  private int follow(Runs runs) throws IOException {
    var printer = new ReportPrinter(call);
    Report planned = runs.report();
    Outcome outcome = printer.outcome(planned);
    if (outcome == Outcome.UNUSABLE || outcome == Outcome.REFUSED) {
      return printer.print(planned).exitCode();
    }

    Report followed =
        new Watching(call.flags(), call.process(), printer.renderer())
            .follow(planned, runs.connection().orElseThrow(), () -> printer.sayNoGo(planned));
    if (followed.groups().stream()
        .anyMatch(group -> group.watch().orElseThrow().outcome() == Ending.Outcome.INTERRUPTED)) {
      return INTERRUPTED;
    }
    printer.sayNoGo(followed);
    return printer.outcome(followed).exitCode();
  }
}
