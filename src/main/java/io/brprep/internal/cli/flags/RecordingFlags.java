package io.brprep.internal.cli.flags;

import java.util.Optional;
import picocli.CommandLine.Option;

/** Keeping what a live call has read, and using that in the place of the cluster. */
public final class RecordingFlags {
  @Option(
      names = "--record",
      paramLabel = "FILE",
      description = "Save what brprep could need of these groups and their surroundings.")
  public Optional<String> record = Optional.empty();

  @Option(
      names = "--replay",
      paramLabel = "FILE",
      description = "Read this recording in the place of the cluster.")
  public Optional<String> replay = Optional.empty();
}
