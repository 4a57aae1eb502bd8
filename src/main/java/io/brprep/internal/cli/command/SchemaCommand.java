package io.brprep.internal.cli.command;

import io.brprep.internal.assess.result.Report;
import io.brprep.internal.bloodraven.admission.EditorSchema;
import io.brprep.internal.bloodraven.release.Release;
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
