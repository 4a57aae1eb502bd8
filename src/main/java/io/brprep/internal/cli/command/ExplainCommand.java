package io.brprep.internal.cli.command;

import io.brprep.internal.assess.result.Report;
import io.brprep.internal.output.Catalogue;
import java.io.IOException;

/** {@code --explain}: lists the ids, or prints the entry of one. */
public record ExplainCommand(Invocation call) implements Command {
  @Override
  public int run() throws IOException {
    String id = call.flags().output.explain.orElse("").strip();
    call.process().out().write(id.isEmpty() ? Catalogue.listing() : Catalogue.entry(id));
    return Report.Outcome.PASSED.exitCode();
  }
}
