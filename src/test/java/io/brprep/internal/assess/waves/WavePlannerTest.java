package io.brprep.internal.assess.waves;

import io.brprep.internal.assess.result.Fleet;
import io.brprep.internal.assess.result.Report;
import io.brprep.internal.output.OutputFormat;
import io.brprep.testing.Scenario;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WavePlannerTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # after "on iad; running" | where it stands, and why or with which command
          --target-image 9.7.2 | wave; run patch
          => spec.mysqlConf.max_connections="900" | wave
          => | done
          spec.image=mysql:9.7.2; --target-image 9.7.2 | held rollout-pending
          status.sites.1.secondsBehindSource=742; --target-image 9.7.2 | held standby-lagging
          status.<lastFailover,lastFailover.time>=2027-01-15T11:59:00Z; --target-image 9.7.2 | held cooldown
          status.<lastFailover,lastFailover.time>=2027-01-15T11:59:00Z; => | done
          -Secret/ledger-app; --target-image 9.7.2 | held secret-missing
          --what-if drain iad-1 iad | wave; run annotate
          --what-if drain pdx-1 pdx | done
          --what-if lose-zone us-east-1a | wave; run annotate
          """)
  void aGroupIsDoneHeldOrInAWave(String script, String expected) {
    Scenario.expect("on iad; running; " + script, run -> outcome(run.inWaves()), expected);
  }

  private static String outcome(Report report) {
    Fleet fleet = report.fleet().orElseThrow();
    if (!fleet.done().isEmpty()) {
      return "done";
    }
    if (!fleet.held().isEmpty()) {
      return "held " + String.join(" ", fleet.held().get(0).reasons());
    }
    return OutputFormat.TEXT
        .renderer()
        .toText(report)
        .lines()
        .filter(line -> line.startsWith("run: "))
        .map(line -> line.replaceFirst(".* (patch|annotate) .*", "; run $1"))
        .collect(Collectors.joining("", "wave", ""));
  }
}
