package io.brprep.internal.cli;

import io.brprep.internal.cli.flags.Flags;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ParseResult;

/** Reads command lines into one {@link Flags}. Each replaces all that the one before it set. */
final class FlagParser {
  /**
   * Building picocli's model takes longer than judging a file does. This one is built with the
   * native image, and the first run of a process takes it.
   */
  private static final AtomicReference<@Nullable FlagParser> READY =
      new AtomicReference<>(new FlagParser());

  private final Flags flags = new Flags();

  /** The last of a repeated flag counts, unless {@link GivenFlags} refuses the repeat. */
  private final CommandLine commandLine =
      new CommandLine(flags)
          .setInterpolateVariables(false)
          .setExpandAtFiles(false)
          .setOverwrittenOptionsAllowed(true);

  private FlagParser() {}

  /** A parser that nobody else uses. */
  static FlagParser unshared() {
    return Objects.requireNonNullElseGet(READY.getAndSet(null), FlagParser::new);
  }

  ParseResult parse(List<String> arguments) {
    flags.read.operands.clear(); // picocli resets only the fields that it fills itself
    return commandLine.parseArgs(arguments.toArray(String[]::new));
  }

  Flags flags() {
    return flags;
  }

  CommandLine commandLine() {
    return commandLine;
  }
}
