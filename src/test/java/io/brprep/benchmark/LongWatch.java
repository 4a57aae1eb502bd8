package io.brprep.benchmark;

import com.google.common.base.Stopwatch;
import com.google.common.util.concurrent.Uninterruptibles;
import io.brprep.internal.kubernetes.values.GoDuration;
import io.brprep.testing.PlayedOperator;
import io.brprep.testing.TestCluster;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/**
 * A watch that never ends, while the group's status keeps changing. It shows how soon a change is
 * reported, and whether the memory stays level.
 */
final class LongWatch {
  private static final Duration BETWEEN_CHANGES = Duration.ofMillis(250);
  private static final Duration MOST_DELAY = Duration.ofSeconds(1);
  private static final long MOST_BYTES = 100_000_000;

  private final List<Long> delays = new ArrayList<>();
  private final List<Long> residentBytes = new ArrayList<>();

  private LongWatch() {}

  /** Runs it, and returns two rows of the benchmark's table. */
  static List<String> rows(Path program, Duration length) throws IOException {
    var tenant = new io.brprep.testing.Tenant(good -> good);
    var operator = new PlayedOperator(tenant);
    Process watch =
        new ProcessBuilder(
                program.toString(),
                "--kubeconfig=" + TestCluster.shared().kubeconfig(TestCluster.ADMIN),
                "--namespace=" + tenant.namespace(),
                "ledger",
                "--target-image=9.7.2",
                "--watch",
                "--timeout=" + length.plusMinutes(1).toSeconds())
            .redirectErrorStream(true)
            .start();
    var trial = new LongWatch();
    try (BufferedReader lines = watch.inputReader(StandardCharsets.UTF_8)) {
      await(lines, "watch: following");
      for (var clock = Stopwatch.createStarted(); clock.elapsed().compareTo(length) < 0; ) {
        trial.change(operator, lines);
        trial.residentBytes.add(residentBytes(watch));
      }
    } finally {
      watch.destroy();
    }
    return trial.table(length);
  }

  /** An update that begins before the change is applied is a hold, which the watch names. */
  private void change(PlayedOperator operator, BufferedReader lines) throws IOException {
    var clock = Stopwatch.createStarted();
    operator.report("WaitReplica");
    await(lines, "watch: held by update-running");
    delays.add(clock.elapsed().toNanos());
    operator.report("");
    Uninterruptibles.sleepUninterruptibly(BETWEEN_CHANGES);
  }

  static void await(BufferedReader lines, String start) throws IOException {
    if (lines.lines().noneMatch(line -> line.startsWith(start))) {
      throw new IOException("the watch ended without saying " + start);
    }
  }

  static long residentBytes(Process process) throws IOException {
    Process ps = new ProcessBuilder("ps", "-o", "rss=", "-p", Long.toString(process.pid())).start();
    try (BufferedReader out = ps.inputReader(StandardCharsets.UTF_8)) {
      return Long.parseLong(out.readLine().strip()) * 1024;
    }
  }

  private List<String> table(Duration length) {
    List<Long> sorted = delays.stream().sorted().toList();
    long slowest = sorted.get(sorted.size() - 1);
    int half = residentBytes.size() / 2;
    long early = Collections.max(residentBytes.subList(0, half + 1));
    long late = Collections.max(residentBytes.subList(half, residentBytes.size()));
    return List.of(
        String.format(
            Locale.ROOT,
            "| A watch reports %,d changes | From the write | median %.0f ms, slowest %.0f ms | | |"
                + " 1 s | %s |",
            delays.size(),
            sorted.get(sorted.size() / 2) / 1e6,
            slowest / 1e6,
            slowest <= MOST_DELAY.toNanos() ? "yes" : "no"),
        String.format(
            Locale.ROOT,
            "| The second half of a watch of %s | Its first half | | %.2f | %.1f MB | 100 MB | %s"
                + " |",
            GoDuration.format(length),
            (double) late / early,
            Math.max(early, late) / 1e6,
            Math.max(early, late) < MOST_BYTES ? "yes" : "no"));
  }
}
