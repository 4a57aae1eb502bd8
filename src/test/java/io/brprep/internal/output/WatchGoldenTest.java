package io.brprep.internal.output;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import io.brprep.internal.bloodraven.progress.PlanTimeline;
import io.brprep.internal.bloodraven.progress.SavedPlans;
import io.brprep.internal.bloodraven.progress.WatchPlan;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.pipeline.watch.WatchLoop;
import io.brprep.testing.PlayedCluster;
import io.brprep.testing.PlayedGroup;
import io.brprep.testing.Sample;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The lines of whole watches, byte for byte, over a cluster and a clock in memory. */
class WatchGoldenTest {
  private static final String EDIT = "=> spec.mysqlConf.max_connections='900'";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          finished  | false | store; wait 30; roll
          checklist | true  | store; roll
          held      | false | store; status.rollout.phase=Pending; wait 60; forget; roll
          lost      | false | store; disconnect; roll; wait 10; reconnect
          stalled   | false | store; stop pdx; stall site pdx: CrashLoopBackOff
          deviated  | false | store; restart pdx; lose iad; wait 6; promote pdx
          timed-out | false | store; restart pdx
          table     | true  | store; restart pdx; delete & store; delete
          two       | false | store; roll & store; restart pdx; delete
          """)
  void givesWhatItsFileHolds(String name, boolean terminal, String scripts) throws IOException {
    var cluster = new PlayedCluster();
    List<WatchPlan> plans = new ArrayList<>();
    for (String script : Splitter.on('&').split(scripts)) {
      var id = new ObjectId("ledger-db", plans.isEmpty() ? "ledger" : "orders");
      PlayedGroup group = new PlayedGroup(cluster, Generation.V1_8, id, EDIT).play(script);
      plans.add(plans.isEmpty() ? group.plan() : PlayedGroup.renamed(plans.get(0), id));
    }
    var out = new StringWriter();

    new WatchLoop(plans, Optional.empty(), new WatchDisplay(out, terminal))
        .follow(cluster, cluster);

    Golden.check(
        Path.of("fixtures", "watch", name + ".txt"),
        "# " + scripts + "\n" + out.toString().replace("\033", "^["));
  }

  @Test
  void aCloseOutRepeatsTheSavedDecisionWithTheClustersOwnTimes() throws IOException {
    var cluster = new PlayedCluster();
    var id = new ObjectId("ledger-db", "ledger");
    var group = new PlayedGroup(cluster, Generation.V1_8, id, "=> spec.image=mysql:9.7.2");
    Sample saved =
        new Sample(
                Generation.V1_8,
                (ObjectNode) Sample.yaml(OutputFormat.JSON.renderer().toText(group.report())))
            .with(
                "groups.0.gate",
                "{open: false, changeDigest: 'sha256:0', conditions: [{id: backup, state: failed,"
                    + " detail: none}]}");
    cluster.skipTo(group.play("wait 60; store; roll; wait 3600").scripted());

    PlanTimeline ended =
        new WatchLoop(
                SavedPlans.read(saved.toString()).plans(),
                Optional.empty(),
                new WatchDisplay(new StringWriter(), false))
            .follow(cluster, cluster)
            .get(id);

    var page = new Markdown();
    CloseOut.addTo(page, ended);
    Golden.check(Path.of("fixtures", "watch", "close-out.txt"), page.toString());
  }
}
