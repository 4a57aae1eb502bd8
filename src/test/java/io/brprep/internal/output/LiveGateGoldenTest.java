package io.brprep.internal.output;

import io.brprep.internal.assess.gate.Gates;
import io.brprep.internal.assess.result.GroupResult;
import io.brprep.internal.assess.result.Leftovers;
import io.brprep.internal.assess.result.Report;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.bloodraven.view.ClusterOrigin;
import io.brprep.testing.Scenario;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The whole report of a gated change, in a cluster that is in memory and at a fixed time. */
class LiveGateGoldenTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "upgrade|--target-image 9.7.2",
        "unread|hide Pod; hide Lease; --target-image 9.7.2",
        "resize|=> spec.sites.0.resources={limits: {cpu: 99, memory: 32Gi}}",
        "failover|--what-if failover pdx"
      })
  void theReportIsAsRecorded(String name, String script) throws IOException {
    GroupResult group = new Scenario(Generation.V1_8).then(script).gated(Gates.terms("")).live();
    var report =
        new Report(
            Optional.of(new ClusterOrigin("test", "memory")),
            List.of(group),
            List.of(),
            List.of(),
            List.of(),
            Leftovers.NONE,
            false);

    Golden.check(
        Path.of("fixtures/live-gate", name + ".txt"),
        OutputFormat.WIDE.renderer().toText(report)
            + OutputFormat.MARKDOWN.renderer().toText(report));
  }
}
