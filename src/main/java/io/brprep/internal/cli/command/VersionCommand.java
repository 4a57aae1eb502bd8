package io.brprep.internal.cli.command;

import io.brprep.internal.assess.result.Report;
import io.brprep.internal.core.Version;
import java.io.IOException;

/** {@code --version}. */
public record VersionCommand(Invocation call) implements Command {
  @Override
  public int run() throws IOException {
    call.process().out().write("kubectl brprep " + Version.NUMBER + "\n");
    return Report.Outcome.PASSED.exitCode();
  }
}
