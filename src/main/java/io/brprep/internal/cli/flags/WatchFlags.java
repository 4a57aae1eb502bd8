package io.brprep.internal.cli.flags;

import java.time.Duration;
import java.util.Optional;
import picocli.CommandLine.Option;

/** Following a change until it has finished. */
public final class WatchFlags {
  @Option(names = "--watch", description = "Follow the change until it ends. It applies nothing.")
  public boolean follow;

  @Option(
      names = "--plan",
      paramLabel = "FILE",
      description = "Follow the plan in this saved -o json report of a live call.")
  public Optional<String> plan = Optional.empty();

  @Option(
      names = "--timeout",
      paramLabel = "D",
      converter = Converters.Timeout.class,
      description = "When to give up; by default 10m for each step and 10m more, 0 for never.")
  public Optional<Duration> timeout = Optional.empty();
}
