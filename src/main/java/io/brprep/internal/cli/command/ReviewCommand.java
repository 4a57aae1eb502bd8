package io.brprep.internal.cli.command;

import java.io.IOException;

/** The plain call: judges the groups, and prints the report. */
public record ReviewCommand(Invocation call) implements Command {
  @Override
  public int run() throws IOException {
    try (var runs = new Runs(call)) {
      return new ReportPrinter(call).print(runs.report()).exitCode();
    }
  }
}
