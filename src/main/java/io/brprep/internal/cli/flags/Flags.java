package io.brprep.internal.cli.flags;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/**
 * The command line, with one mixin for each topic. {@code Mode} says which flags go together, and
 * {@code Usage} shows each mixin as a section of the help.
 */
@Command(
    name = "kubectl brprep",
    customSynopsis = "@|bold kubectl brprep|@ [PATH... | GROUP...] [flags]",
    descriptionHeading = "%n",
    description =
        "Tells what the API server will refuse in a MysqlFailoverGroup, what it will admit and you"
            + " will regret, and what an update will do. It never writes.",
    exitCodeListHeading = "%n@|bold Exit codes|@%n",
    exitCodeList = {
      "0:Nothing is refused, and every threshold that you asked for is met.",
      "1:The API server refuses a group (a REJECT).",
      "2:The input, a flag or the cluster is unusable, or no group was found.",
      "3:What --fail-on, --gate or --watch asks for is not met."
    },
    footerHeading = "%n@|bold Examples|@%n",
    footer = {
      "  @|faint # Check a manifest, with no cluster|@",
      "  kubectl brprep ledger.yaml",
      "  @|faint # Plan an upgrade of a running group|@",
      "  kubectl brprep -n ledger-db ledger --target-image 9.7.2",
      "  @|faint # Write the change record for what a chart would apply|@",
      "  helm template . | kubectl brprep - --live -o markdown",
      "  @|faint # Ask which primaries a drain takes down|@",
      "  kubectl brprep -A --what-if drain=node-17 -o table",
      "  @|faint # Follow a change until it has finished|@",
      "  kubectl brprep ledger.yaml --live --watch",
      "  @|faint # Fail a pull request that would drain a site|@",
      "  kubectl brprep deploy/ --from base/deploy/ --fail-on draining"
    },
    usageHelpWidth = 100)
public final class Flags {
  @Mixin public final ReadFlags read = new ReadFlags();
  @Mixin public final ChangeFlags change = new ChangeFlags();
  @Mixin public final OutputFlags output = new OutputFlags();
  @Mixin public final PolicyFlags policy = new PolicyFlags();
  @Mixin public final GateFlags gate = new GateFlags();
  @Mixin public final WatchFlags watch = new WatchFlags();
  @Mixin public final RecordingFlags recording = new RecordingFlags();
  @Mixin public final ClusterFlags cluster = new ClusterFlags();
}
