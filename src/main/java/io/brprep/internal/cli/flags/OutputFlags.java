package io.brprep.internal.cli.flags;

import io.brprep.internal.bloodraven.release.Release;
import io.brprep.internal.output.OutputFormat;
import java.util.Optional;
import picocli.CommandLine.Option;

/** How the report is shown, and what is printed in place of one. */
public final class OutputFlags {
  @Option(
      names = {"-o", "--output"},
      paramLabel = "FORMAT",
      converter = Converters.Formats.class,
      description = "text (default), wide, table, json, markdown, sarif or junit.")
  public OutputFormat format = OutputFormat.TEXT;

  @Option(
      names = "--color",
      paramLabel = "WHEN",
      converter = Converters.ColorModes.class,
      description = "auto (default: on a terminal, unless NO_COLOR is set), always or never.")
  public ColorMode color = ColorMode.AUTO;

  @Option(
      names = "--explain",
      paramLabel = "ID",
      arity = "0..1",
      completionCandidates = Converters.Explained.class,
      description = "List every id that a report can show, or explain one.")
  public Optional<String> explain = Optional.empty();

  @Option(
      names = "--convert-to",
      paramLabel = "1.8",
      converter = Converters.ConversionTargets.class,
      description = "Print the files with each group of operator 1.6 rewritten for 1.8.")
  public Optional<Release> convertTo = Optional.empty();

  @Option(
      names = "--schema",
      description = "Print the definition of --operator-version (default 1.8) as a JSON Schema.")
  public boolean schema;

  @Option(names = "--version", versionHelp = true, description = "Print the version.")
  public boolean version;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Print this help.")
  public boolean help;
}
