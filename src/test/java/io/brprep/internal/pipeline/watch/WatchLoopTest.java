package io.brprep.internal.pipeline.watch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import io.brprep.internal.bloodraven.progress.Ending;
import io.brprep.internal.bloodraven.progress.PlanTimeline;
import io.brprep.internal.bloodraven.progress.WatchPlan;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.output.WatchDisplay;
import io.brprep.testing.PlayedCluster;
import io.brprep.testing.PlayedGroup;
import java.io.IOException;
import java.io.StringWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The loop of a watch, over a cluster and a clock in memory. */
@Timeout(60)
class WatchLoopTest {
  private static final ObjectId LEDGER = new ObjectId("ledger-db", "ledger");
  private static final String EDIT = "=> spec.mysqlConf.max_connections='900'";

  private final PlayedCluster cluster = new PlayedCluster();
  private final PlayedGroup group = new PlayedGroup(cluster, Generation.V1_8, LEDGER, EDIT);
  private final WatchPlan plan = group.plan();
  private final StringWriter out = new StringWriter();

  @Test
  void byDefaultItWaitsTenMinutesForEachStepAndTenMore() throws IOException {
    PlanTimeline ended = follow(loop(Optional.empty()));

    assertThat(ended.outcome()).isEqualTo(Ending.Outcome.TIMED_OUT);
    assertThat(ended.result().orElseThrow().at()).isEqualTo(Duration.ofMinutes(50));
  }

  @Test
  void aTimeoutOfZeroIsNone() throws IOException {
    group.play("wait 3100; store; roll");

    assertThat(follow(loop(Optional.of(Duration.ZERO))).outcome())
        .isEqualTo(Ending.Outcome.FINISHED);
  }

  @Test
  void theTimeoutReadsAfreshAndAnEndingThatItFindsStands() throws IOException {
    group.play("mute Pod; store; roll");

    assertThat(follow(loop(Optional.of(Duration.ofSeconds(9)))).outcome())
        .isEqualTo(Ending.Outcome.FINISHED);
  }

  @Test
  void anInterruptEndsItWithTheStateSoFar() throws IOException {
    WatchLoop loop = loop(Optional.empty());
    group.play("store; restart pdx");
    cluster.at(Duration.ofSeconds(10), loop::interrupt);

    PlanTimeline ended = follow(loop);

    assertThat(ended.outcome()).isEqualTo(Ending.Outcome.INTERRUPTED);
    assertThat(ended.ended()).isEqualTo(Map.of(0, Duration.ofSeconds(3)));
    assertThat(cluster.hasOpenStream()).isFalse();
  }

  @ParameterizedTest
  @EnumSource(names = {"GROUPS", "DEPLOYMENTS", "PODS"})
  void whatMayNotBeReadIsAnErrorBeforeTheFirstLine(Resource hidden) {
    List<WatchPlan> inTwoNamespaces = fleet(2, index -> "team-" + index);
    cluster.forbid((resource, namespace) -> resource == hidden);

    for (List<WatchPlan> plans : List.of(List.of(plan), inTwoNamespaces)) {
      assertThatThrownBy(() -> follow(plans))
          .isInstanceOf(UnusableException.class)
          .hasMessage("cannot watch: forbidden");
    }
    assertThat(out.toString()).isEmpty();
    assertThat(cluster.hasOpenStream()).isFalse();
  }

  @Test
  void itAsksForNothingOutsideTheGroupsNamespace() throws IOException {
    cluster.forbid((resource, namespace) -> !namespace.equals(LEDGER.namespace()));
    group.play("store; roll");

    assertThat(follow(loop(Optional.empty())).outcome()).isEqualTo(Ending.Outcome.FINISHED);
    assertThat(cluster.followed()).hasSize(3);
  }

  @ParameterizedTest
  @CsvSource({"1, false, 3", "12, false, 3", "12, true, 0"})
  void eachGroupOfAFleetGetsItsOwnOutcomeFromAtMostThreeStreams(
      int namespaces, boolean onlyNamespacedRights, int streams) throws IOException {
    List<WatchPlan> plans = fleet(12, index -> "team-" + index % namespaces);
    cluster.forbid((resource, namespace) -> onlyNamespacedRights && namespace.isEmpty());

    follow(plans);

    assertThat(Iterables.getLast(out.toString().lines().toList()))
        .matches("watch: timed-out after 30s: 12 groups: 8 finished, 4 timed-out \\(.*db-0.*");
    assertThat(cluster.followed()).hasSize(streams);
  }

  @Test
  void aTimeoutThatPassesBeforeTheFirstLineStillGivesEachGroupItsOutcome() throws IOException {
    List<WatchPlan> plans = fleet(3, index -> "team-" + index);
    cluster.skipTo(Duration.ofSeconds(20));
    cluster.forbid((resource, namespace) -> namespace.isEmpty());
    cluster.disconnect();
    cluster.at(Duration.ofSeconds(55), cluster::reconnect);

    follow(plans);

    assertThat(out.toString()).contains("3 groups: 2 finished, 1 timed-out");
  }

  @Test
  void aQuietGroupIsReadOnceInTenSeconds() throws IOException {
    int before = cluster.reads();

    follow(loop(Optional.of(Duration.ofSeconds(100))));

    assertThat(cluster.reads() - before).as("ten times four reads").isEqualTo(40);
  }

  /** The reader of every third group never replicates again. */
  private List<WatchPlan> fleet(int size, IntFunction<String> namespace) {
    List<WatchPlan> plans = new ArrayList<>();
    for (int index = 0; index < size; index++) {
      var id = new ObjectId(namespace.apply(index), "db-" + index);
      new PlayedGroup(cluster, Generation.V1_8, id, EDIT)
          .play(index % 3 == 0 ? "store; status.sites.2.replication=Broken; roll" : "store; roll");
      plans.add(PlayedGroup.renamed(plan, id));
    }
    return plans;
  }

  private WatchLoop loop(Optional<Duration> timeout) {
    return new WatchLoop(List.of(plan), timeout, new WatchDisplay(out, false));
  }

  private void follow(List<WatchPlan> plans) throws IOException {
    new WatchLoop(plans, Optional.of(Duration.ofSeconds(30)), new WatchDisplay(out, false))
        .follow(cluster, cluster);
  }

  private PlanTimeline follow(WatchLoop loop) throws IOException {
    return loop.follow(cluster, cluster).get(LEDGER);
  }
}
