package io.brprep.benchmark;

import java.time.Duration;
import java.util.OptionalInt;
import java.util.OptionalLong;

/** The comparisons and their targets, in the order in which they run. */
enum Row {
  FILE_KUBECONFORM("One YAML file", "kubeconform", 101, 0.36, OptionalInt.of(50)),
  FOLDER_KUBECONFORM("1,000 YAML files", "kubeconform", 11, 0.6, OptionalInt.empty()),

  LIVE(
      "One live group, with the plan",
      "`kubectl get` of that group",
      101,
      0.85,
      OptionalInt.empty()),
  SCALING("10,000 YAML files", "1,000 files", 11, 11, OptionalInt.of(200)),
  FROM("16 MiB of groups with `--from`", "the same without it", 3, 4, OptionalInt.of(256)),
  DISTANT_PLAN("One plan, 100 ms away", Row.ROUND_TRIPS, 11, 5, OptionalInt.empty()),
  // From here on each row leaves the server fuller than those above may find it.
  DISTANT_FLEET(
      "`-A`, 200 groups with six Secrets each, 100 ms away",
      Row.ROUND_TRIPS,
      5,
      30,
      OptionalInt.empty()),
  REPLAY("`-A --replay`, 200 groups", "The live call, on loopback", 11, 0.5, OptionalInt.empty()),
  LARGE_PLAN(
      "One plan among 5,000 nodes and 20,000 pods",
      "`kubectl get nodes`",
      11,
      1,
      OptionalInt.empty()),
  LARGE_GATE(
      "One gate in that cluster",
      "`kubectl get` of its nodes and pods",
      3,
      0.4,
      OptionalInt.of(200)),
  FLEET(
      "1,000 groups, 5,000 nodes, 20,000 pods",
      "`kubectl get` of the three",
      3,
      0.4,
      OptionalInt.of(200)),
  WAVES(
      "`--waves --gate` for those groups", "the same call without them", 3, 2, OptionalInt.of(300));

  static final Duration DISTANCE = Duration.ofMillis(100);
  private static final String ROUND_TRIPS = "Round trips waited for";

  final String work;
  final String beside;
  final int runs;
  final double maxFigure;
  final OptionalInt maxMegabytes;

  Row(String work, String beside, int runs, double maxFigure, OptionalInt maxMegabytes) {
    this.work = work;
    this.beside = beside;
    this.runs = runs;
    this.maxFigure = maxFigure;
    this.maxMegabytes = maxMegabytes;
  }

  /** The ratio of the times or, for a distant server, how many delays lie between them. */
  double figure(Race.Medians medians) {
    return beside.equals(ROUND_TRIPS)
        ? (double) (medians.ours() - medians.theirs()) / DISTANCE.toNanos()
        : medians.ratio();
  }

  String target() {
    return maxFigure + (maxMegabytes.isPresent() ? ", " + maxMegabytes.getAsInt() + " MB" : "");
  }

  String verdict(double figure, OptionalLong peakBytes) {
    if (figure > maxFigure) {
      return "no";
    }
    if (maxMegabytes.isEmpty()) {
      return "yes";
    }
    if (peakBytes.isEmpty()) {
      return "unknown without GNU time";
    }
    return peakBytes.getAsLong() < maxMegabytes.getAsInt() * 1_000_000L ? "yes" : "no";
  }
}
