package io.brprep.benchmark;

import com.google.common.base.Stopwatch;
import com.google.common.util.concurrent.Uninterruptibles;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.bloodraven.release.GroupKind;
import io.brprep.internal.core.Words;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.testing.PlayedOperator;
import io.brprep.testing.Sample;
import io.brprep.testing.TestCluster;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * One watch of many groups, which roll one after another. The reader of every tenth never
 * replicates again, so exactly the others must finish.
 */
final class FleetWatch {
  private static final int ONE_BROKEN_IN = 10;
  private static final Duration MOST_DELAY = Duration.ofSeconds(1);
  private static final long MOST_BYTES = 200_000_000;

  /** Longer than a group takes to finish, so that a broken one would have by then. */
  private static final Duration AFTER_THE_LAST_ROLL = Duration.ofSeconds(15);

  private final TestCluster cluster = io.brprep.testing.Tenant.cluster();
  private final Map<ObjectId, PlayedOperator> operators = new LinkedHashMap<>();
  private final Set<String> sound = new TreeSet<>();
  private final Set<String> finished = new TreeSet<>();
  private final List<Long> delays = new ArrayList<>();
  private long peakBytes;

  private FleetWatch() {}

  /** Runs it, and returns two rows of the benchmark's table. */
  static List<String> rows(Path program, int groups, int namespaces) throws IOException {
    var trial = new FleetWatch();
    String fleet = "fleet-of-" + namespaces;
    trial.store(fleet, groups, namespaces);
    Process watch =
        new ProcessBuilder(
                program.toString(),
                "--kubeconfig=" + trial.cluster.kubeconfig(TestCluster.ADMIN),
                "-A",
                "--selector=fleet=" + fleet,
                "--target-image=9.7.2",
                "--watch")
            .redirectErrorStream(true)
            .start();
    try (BufferedReader lines = watch.inputReader(StandardCharsets.UTF_8)) {
      LongWatch.await(lines, "watch: following");
      trial.rollEach(watch, lines);
      Uninterruptibles.sleepUninterruptibly(AFTER_THE_LAST_ROLL);
      trial.peakBytes = Math.max(trial.peakBytes, LongWatch.residentBytes(watch));
      watch.toHandle().destroy(); // Unlike Process.destroy, it leaves the output open.
      lines.lines().forEach(trial::note);
    } finally {
      watch.destroy();
    }
    return trial.table(
        "A watch of %s groups in %s".formatted(groups, Words.count(namespaces, "namespace")));
  }

  private void store(String fleet, int groups, int namespaces) {
    for (int i = 0; i < groups; i++) {
      var id = new ObjectId(fleet + "-" + i % namespaces, "db" + i);
      if (i < namespaces) {
        cluster.create("/api/v1/namespaces", Map.of("metadata", Map.of("name", id.namespace())));
      }
      Sample manifest =
          Sample.good(Generation.V1_8)
              .with(
                  "metadata",
                  "{namespace: %s, name: %s, labels: {fleet: %s}}"
                      .formatted(id.namespace(), id.name(), fleet))
              .with("spec.dns.hostname", id.name() + "." + fleet + ".example.com");
      cluster.create(
          "/apis/shipstream.io/v1beta1/namespaces/" + id.namespace() + "/" + GroupKind.PLURAL,
          manifest.tree());
      operators.put(id, new PlayedOperator(manifest, site -> site));
    }
  }

  private void rollEach(Process watch, BufferedReader lines) throws IOException {
    for (Map.Entry<ObjectId, PlayedOperator> each : operators.entrySet()) {
      PlayedOperator operator = each.getValue();
      operator.store("{image: 'mysql:9.7.2'}");
      var clock = Stopwatch.createStarted();
      operator.stop("iad");
      awaitFirstStep(each.getKey(), lines);
      delays.add(clock.elapsed().toNanos());
      operator.start("iad");
      operator.restart("reader");
      operator.promote("iad");
      if (delays.size() % ONE_BROKEN_IN == 1) {
        operator.breakReader();
      } else {
        sound.add(each.getKey().toString());
      }
      operator.restart("pdx");
      operator.report("");
      peakBytes = Math.max(peakBytes, LongWatch.residentBytes(watch));
    }
  }

  private void awaitFirstStep(ObjectId group, BufferedReader lines) throws IOException {
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      note(line);
      if (line.startsWith("watch: step 1/") && line.endsWith("[" + group + "]")) {
        return;
      }
    }
    throw new IOException("the watch ended before " + group + " began");
  }

  private void note(String line) {
    if (line.startsWith("watch: finished") && line.endsWith("]")) {
      finished.add(line.substring(line.lastIndexOf('[') + 1, line.length() - 1));
    }
  }

  private List<String> table(String work) {
    List<Long> sorted = delays.stream().sorted().toList();
    long slowest = sorted.get(sorted.size() - 1);
    return List.of(
        String.format(
            Locale.ROOT,
            "| %s | From the write | median %.0f ms, slowest %.0f ms | | %.1f MB | 1 s, 200 MB | %s"
                + " |",
            work,
            sorted.get(sorted.size() / 2) / 1e6,
            slowest / 1e6,
            peakBytes / 1e6,
            slowest <= MOST_DELAY.toNanos() && peakBytes < MOST_BYTES ? "yes" : "no"),
        "| %s | Its sound groups | %s finished, %s sound | | | The same groups | %s |"
            .formatted(work, finished.size(), sound.size(), finished.equals(sound) ? "yes" : "no"));
  }
}
