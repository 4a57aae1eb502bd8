package io.brprep.internal.pipeline.watch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.brprep.internal.bloodraven.progress.Ending;
import io.brprep.internal.bloodraven.progress.PlanTimeline;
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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The loop of a watch, over a cluster and a clock in memory. */
@Timeout(60)
class WatchLoopTest {
  private static final ObjectId LEDGER = new ObjectId("ledger-db", "ledger");
  private static final String EDIT = "=> spec.mysqlConf.max_connections='900'";

  private final PlayedCluster cluster = new PlayedCluster();
  private final PlayedGroup group = new PlayedGroup(cluster, Generation.V1_8, LEDGER, EDIT);
  private final StringWriter out = new StringWriter();

  @Test
  void byDefaultItWaitsTenMinutesForEachStepAndTenMore() throws IOException {
    PlanTimeline ended = follow(loop(Optional.empty()));

    assertThat(ended.outcome()).isEqualTo(Ending.Outcome.TIMED_OUT);
    assertThat(ended.result().orElseThrow().at()).isEqualTo(Duration.ofMinutes(50));
  }

  @Test
  void aTimeoutOfZeroIsNone() throws IOException {
    group.play("wait 4000; store; roll");

    assertThat(follow(loop(Optional.of(Duration.ZERO))).outcome())
        .isEqualTo(Ending.Outcome.FINISHED);
  }

  @Test
  void anEndingThatOnlyAwaitsItsConfirmationOutlastsTheTimeout() throws IOException {
    group.play("store; roll");

    assertThat(follow(loop(Optional.of(Duration.ofSeconds(8)))).outcome())
        .isEqualTo(Ending.Outcome.FINISHED);
  }

  @Test
  void nothingFinishesWhileTheClusterCannotBeSeen() throws IOException {
    group.play("store; disconnect; roll");

    assertThat(follow(loop(Optional.of(Duration.ofMinutes(1)))).result().orElseThrow().ending())
        .isEqualTo(new Ending.CutShort(Ending.Outcome.TIMED_OUT, Optional.of("cut")));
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
    cluster.forbid((resource, namespace) -> resource == hidden);

    assertThatThrownBy(() -> follow(loop(Optional.empty())))
        .isInstanceOf(UnusableException.class)
        .hasMessage("cannot watch: forbidden");
    assertThat(out.toString()).isEmpty();
    assertThat(cluster.hasOpenStream()).isFalse();
  }

  @Test
  void itAsksForNothingOutsideTheGroupsNamespace() throws IOException {
    cluster.forbid((resource, namespace) -> !namespace.equals(LEDGER.namespace()));
    group.play("store; roll");

    assertThat(follow(loop(Optional.empty())).outcome()).isEqualTo(Ending.Outcome.FINISHED);
  }

  private WatchLoop loop(Optional<Duration> timeout) {
    return new WatchLoop(List.of(group.plan()), true, timeout, new WatchDisplay(out, false));
  }

  private PlanTimeline follow(WatchLoop loop) throws IOException {
    return loop.follow(cluster, cluster).get(LEDGER);
  }
}
