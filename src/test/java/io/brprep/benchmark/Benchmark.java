package io.brprep.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Prints how the native program compares with tools that check less. See CONTRIBUTING.md. */
@CommandLine.Command(name = "benchmark", mixinStandardHelpOptions = true, showDefaultValues = true)
public final class Benchmark implements Callable<Integer> {
  @Parameters(paramLabel = "ROW", description = "Any of ${COMPLETION-CANDIDATES}. None means all.")
  private Set<Row> rows = EnumSet.noneOf(Row.class);

  @Option(names = "--program", description = "The program to measure.")
  private Path program = Path.of("target/kubectl-brprep");

  @Option(names = "--shrink", description = "Divide the sizes and runs by this, for a trial.")
  private int shrink = 1;

  @Option(
      names = "--watch",
      paramLabel = "MINUTES",
      description = "In place of the rows, keep a watch busy for this long.")
  private int watchMinutes;

  @Option(names = "--watch-fleet", description = "In place of the rows, watch 200 groups roll.")
  private boolean watchFleet;

  public static void main(String[] args) {
    System.exit(
        new CommandLine(new Benchmark()).setCaseInsensitiveEnumValuesAllowed(true).execute(args));
  }

  @Override
  public Integer call() throws IOException {
    try (var workloads = new Workloads(program, shrink)) {
      if (shrink > 1) {
        System.out.printf(
            "A trial at 1/%d of the size: these figures say nothing about the thresholds.%n%n",
            shrink);
      }
      System.out.println("| Work | Beside | Medians | Ratio | Peak memory | Target | Met |");
      System.out.println("|---|---|---|---|---|---|---|");
      if (watchMinutes > 0) {
        LongWatch.rows(program.toAbsolutePath(), Duration.ofMinutes(watchMinutes))
            .forEach(System.out::println);
        return 0;
      }
      if (watchFleet) {
        int groups = Math.max(2, 200 / shrink);
        for (int namespaces : List.of(1, groups)) {
          FleetWatch.rows(program.toAbsolutePath(), groups, namespaces)
              .forEach(System.out::println);
        }
        return 0;
      }
      for (Row row : rows.isEmpty() ? EnumSet.allOf(Row.class) : EnumSet.copyOf(rows)) {
        Optional<Race> race = workloads.race(row);
        System.out.println(
            race.isPresent()
                ? measure(row, race.get())
                : line(row, "not on PATH", "", "", "not run"));
      }
    }
    return 0;
  }

  private String measure(Row row, Race race) throws IOException {
    Race.Medians medians = race.run(Math.max(1, row.runs / shrink));
    OptionalLong peak =
        row.maxMegabytes.isPresent() ? race.ours().peakBytes() : OptionalLong.empty();
    return line(
        row,
        String.format(
            Locale.ROOT, "%,.1f ms, %,.1f ms", medians.ours() / 1e6, medians.theirs() / 1e6),
        String.format(Locale.ROOT, "%.3f", row.figure(medians)),
        peak.isPresent() ? String.format(Locale.ROOT, "%.1f MB", peak.getAsLong() / 1e6) : "",
        row.verdict(row.figure(medians), peak));
  }

  private static String line(Row row, String medians, String ratio, String memory, String met) {
    return "| "
        + String.join(" | ", row.work, row.beside, medians, ratio, memory, row.target(), met)
        + " |";
  }
}
