package io.brprep.internal.cli.command;

import io.brprep.internal.admission.EditorSchema;
import io.brprep.internal.cli.Invocation;
import io.brprep.internal.generation.Release;
import io.brprep.internal.preflight.Report;
import java.io.IOException;

/** {@code --schema}: prints a bundled definition for editors. */
public record SchemaCommand(Invocation call) implements Command {
  @Override
  public int run() throws IOException {
    Release release = call.flags().policy.operatorVersion.orElse(Release.V1_8);
    EditorSchema.write(release, call.process().out());
    return Report.Outcome.PASSED.exitCode();
  }
}
