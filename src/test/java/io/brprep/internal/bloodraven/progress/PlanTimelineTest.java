package io.brprep.internal.bloodraven.progress;

import static org.assertj.core.api.Assertions.assertThat;

import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.bloodraven.rollout.Blocker;
import io.brprep.internal.bloodraven.rollout.Rollout;
import io.brprep.internal.core.Words;
import io.brprep.testing.Scenario;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class PlanTimelineTest {
  /** Nothing in a pod shows this edit but the hash. */
  private static final String EDIT = "=> spec.mysqlConf.max_connections=\"900\"";

  private static final String IN_PLACE = "=> spec.failoverCooldown=10m";
  private static final String READER_EDIT = "=> spec.sites.2.mysqlConf={max_connections: '9'}";
  private static final String READER_DOWN = Story.down("reader") + ";";
  private static final String DEMOTION = "spec.sites.0.role=<dr-only,DisasterRecovery>";
  private static final String FAILOVER = "--what-if failover pdx";
  private static final Duration MOMENT = Duration.ofMillis(100);
  private static final int MOST_MOMENTS_LATE = 3;
  private static final int SEEDS = 200;

  @ParameterizedTest
  @EnumSource
  void aRolloutFinishesHoweverItsEventsInterleave(Generation generation) {
    Story story = new Story(generation).store().roll();
    WatchPlan plan = story.plan(EDIT);
    List<Observation> moments = story.moments();
    for (int seed = 0; seed < SEEDS; seed++) {
      PlanTimeline timeline = follow(plan, moments, new Random(seed));

      assertThat(outline(timeline))
          .as("seed %d", seed)
          .isEqualTo("finished pdx: done done done done");
      assertThat(timeline.result().orElseThrow().at())
          .as("seed %d", seed)
          .isGreaterThanOrEqualTo(MOMENT.multipliedBy(moments.size() - 1L));
    }
  }

  @ParameterizedTest
  @EnumSource
  void aRolloutThatStopsAnywhereNeverEnds(Generation generation) {
    Story story = new Story(generation).store().roll();
    WatchPlan plan = story.plan(EDIT);
    List<Observation> moments = story.moments();
    for (int seed = 0; seed < SEEDS; seed++) {
      List<Observation> part = moments.subList(0, 1 + seed % (moments.size() - 1));

      assertThat(follow(plan, part, new Random(seed)).result()).as("seed %d", seed).isEmpty();
    }
  }

  @ParameterizedTest
  @EnumSource
  void anEmergencyFailoverToThePlannedSiteIsNotThePlannedOne(Generation generation) {
    Story story =
        new Story(generation)
            .store()
            .restart("pdx")
            .restart("reader")
            .lose("iad", "")
            .promote("pdx", Story.down("iad"));
    WatchPlan plan = story.plan(EDIT);
    for (int seed = 0; seed < SEEDS; seed++) {
      PlanTimeline timeline = follow(plan, story.moments(), new Random(seed));

      assertThat(outline(timeline))
          .as("seed %d", seed)
          .startsWith("deviated pdx")
          .endsWith("pending pending");
      assertThat(new WatchWords(timeline).detail()).contains("iad was lost");
    }
  }

  static Stream<Arguments> stories() {
    String run = "status.plannedFailover={runID: '%s', startTime: '%1$s', phase: %s}";
    return Stream.of(
        story("deviated iad: pending pending pending pending", EDIT, s -> s.store("another")),
        story(
            "deviated iad: done pending pending pending",
            EDIT,
            s -> s.store().restart("pdx").store("old")),
        story("deviated none: pending pending pending pending", EDIT, Story::delete),
        story(
            "deviated iad: pending pending pending pending", EDIT, s -> s.report("metadata.uid=v")),
        story("deviated iad: pending pending pending pending", EDIT, s -> s.restart("pdx")),
        story(
            "deviated pdx: pending pending pending pending",
            EDIT,
            s -> s.store().promote("pdx", "")),
        story(
            "deviated reader: pending pending pending pending",
            EDIT,
            s -> s.store().promote("reader", "")),
        story(
            "deviated iad: done done done pending",
            EDIT,
            s -> s.store().restart("pdx").restart("reader").promote("pdx", "").promote("iad", "")),
        story(
            "stalled iad: running pending pending pending",
            EDIT,
            s ->
                s.store()
                    .stop("pdx", "")
                    .report(
                        "status.conditions=[{type: Updating, status: 'False', reason:"
                            + " OrderedUpdateStalled}]")),
        story(
            "finished pdx: done done done done",
            EDIT,
            s -> s.store().lose("iad", "").start("iad", "").roll()),
        story(
            "open pdx: done done done done",
            EDIT,
            s -> s.store().keep("status.sites.2.sourceConvergenceState=Pending").roll()),
        story(
            "open pdx: done done done done",
            EDIT,
            s -> s.store().keep("status.observedGeneration=1").roll()),
        story("finished pdx: done done done done", "--what-if rotate ledger-app", Story::roll),
        story(
            "open pdx: done pending done done",
            EDIT,
            s -> s.store().restart("pdx").lose("reader", "").promote("pdx", "").restart("iad")),
        story(
            "open iad: pending pending pending pending",
            EDIT,
            s ->
                s.store()
                    .report(
                        "status.observedGeneration=1; status.conditions=[{type: Updating, status:"
                            + " 'True', reason: OrderedUpdateStalled}]")),
        story(
            "open pdx: done done done pending",
            EDIT,
            s -> s.store().restart("pdx").restart("reader").promote("pdx", "")),
        story("open iad: none", IN_PLACE, s -> s),
        story("finished iad: none", IN_PLACE, Story::store),
        story(
            "deviated pdx: pending pending pending pending",
            EDIT,
            s -> s.store("another").roll().store().beginHere()),
        story(
            "deviated pdx: done done pending pending",
            EDIT,
            s ->
                s.store()
                    .restart("pdx")
                    .restart("reader")
                    .report(Story.down("iad") + "; -status.activeSite")
                    .promote("pdx", "")
                    .restart("iad")
                    .report("")),
        story(
            "open iad: none",
            IN_PLACE,
            s -> s.keep("status.restoreInPlace.phase=Restoring").store()),
        story("open iad: none", IN_PLACE, s -> s.keep("spec.image=mysql:9.7.2").store()),
        story("open iad: none", "=> " + DEMOTION, s -> s.keep(DEMOTION).store()),
        story(
            "finished pdx: none",
            "=> " + DEMOTION,
            s -> s.keep(DEMOTION).store().promote("pdx", "")),
        story(
            "finished pdx: none",
            "status.updatePhase=WaitReplica;" + IN_PLACE,
            s -> s.keep("status.updatePhase=WaitReplica").store().keep("").roll()),
        story(
            "finished iad: done done done",
            run.formatted(1, "Draining") + ";" + EDIT,
            s ->
                s.store()
                    .promote("pdx", "")
                    .restart("iad")
                    .restart("reader")
                    .promote("iad", "")
                    .restart("pdx")
                    .report("")),
        story("open iad: pending", READER_DOWN + READER_EDIT, Story::store),
        story(
            "finished iad: done",
            READER_DOWN + READER_EDIT,
            s -> s.store().restart("reader").report("")),
        story("deviated pdx: none", "--what-if failover iad", s -> s.promote("pdx", "")),
        story(
            "open iad: pending",
            FAILOVER,
            s ->
                s.report(
                    "status.plannedFailover={runID: a, phase: Failed, <target,targetSite>:"
                        + " reader}")),
        story(
            "open iad: pending",
            "status.plannedFailover.phase=Failed;" + FAILOVER,
            s -> s.report("status.plannedFailover.phase=Failed")),
        story("finished iad: none", "", s -> s),
        story("open iad: pending", FAILOVER, s -> s.report(run.formatted(1, "Deferred"))),
        story("open iad: running", FAILOVER, s -> s.report(run.formatted(1, "Draining"))),
        story("finished pdx: done", FAILOVER, s -> s.promote("pdx", run.formatted(1, "Succeeded"))),
        story("deviated pdx: pending", FAILOVER, s -> s.promote("pdx", "")),
        story("deviated iad: pending", FAILOVER, s -> s.report(run.formatted(1, "Failed"))),
        story(
            "open iad: pending",
            run.formatted(1, "Failed") + ";" + FAILOVER,
            s -> s.report(run.formatted(1, "Failed"))));
  }

  private static Arguments story(String expected, String script, UnaryOperator<Story> events) {
    return Arguments.of(expected, script, events);
  }

  @ParameterizedTest
  @MethodSource("stories")
  void howAStoryEnds(String expected, String script, UnaryOperator<Story> events) {
    for (Generation generation : Generation.values()) {
      var story = new Story(generation);
      WatchPlan plan = story.plan(script);

      assertThat(outline(inStep(plan, events.apply(story).moments()))).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aGroupAloneIsNotFinishedWhileItsUpdateRunsOrIsQueued(Generation generation) {
    for (String busy : List.of("status.updatePhase=WaitReplica", "status.rollout.phase=Pending")) {
      Story story = new Story(generation).report(busy);
      List<Observation> moments = story.moments();
      WatchPlan plan = story.plan("");

      assertThat(outline(inStep(plan, moments.subList(1, moments.size()))))
          .isEqualTo("open iad: none");
      story.report("");
      assertThat(outline(inStep(plan, moments.subList(1, moments.size()))))
          .isEqualTo("finished iad: none");
    }
  }

  @Test
  void aGroupAloneAwaitsTheFormerPrimaryThatHasYetToReplicate() {
    Story story =
        new Story(Generation.V1_8)
            .promote("pdx", "status.updatePhase=WaitOldPrimary; status.sites.0.replication=Broken")
            .report("status.sites.0.replication=Broken");
    List<Observation> moments = story.moments();

    assertThat(inStep(story.plan(""), moments.subList(1, moments.size())).progress().awaited())
        .contains(new Awaited(Awaited.Kind.REPLICATION, "iad"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --what-if rotate ledger-app | status.rollout.phase=Pending        | operator-rollout
          --what-if rotate ledger-app | status.sites.1.replication=Broken   | no-promotable-standby
          --what-if rotate ledger-app | -status.activeSite                  | no-active-site
          --what-if rotate ledger-app | status.updatePhase=WaitReplica      | none
          --what-if failover pdx      | status.plannedFailover={runID: a, phase: Deferred} | cooldown
          --what-if failover pdx      | status.plannedFailover={runID: a, phase: Deferred, admission: {deferReason: DeploymentHold}} | deployment-lease
          """)
  void aHoldIsNamed(String script, String status, String expected) {
    Story story = new Story(Generation.V1_8).report(status);

    assertThat(
            Scenario.line(
                inStep(story.plan(script), story.moments()).progress().holds().stream()
                    .map(hold -> Words.id(hold.id()))))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"OrderedUpdate, true", "Recreate, false"})
  void aLeaseHoldsOnlyAnOrderedUpdate(String strategy, boolean held) {
    Story story = new Story(Generation.V1_8).keep("spec.updateStrategy.type=" + strategy).store();
    Blocker lease = new Blocker.Hold(Blocker.Kind.LEASE_HELD, "shop");
    List<Observation> moments =
        story.moments().stream().map(moment -> moment.heldBy(List.of(lease))).toList();

    assertThat(inStep(story.plan(EDIT), moments).progress().holds())
        .isEqualTo(held ? List.of(lease) : List.of());
  }

  @Test
  void aSkippedFollowerIsNamedEvenIfItIsSoundAgain() {
    Story story =
        new Story(Generation.V1_8)
            .store()
            .restart("pdx")
            .promote("pdx", "")
            .restart("iad")
            .report("");
    WatchPlan saved = story.plan(READER_DOWN + EDIT);

    assertThat(SavedPlans.toJson(saved).at("/sites/2/skipped").asBoolean()).isTrue();
    assertThat(inStep(saved, story.moments()).progress().ending())
        .contains(new Ending.Finished(List.of("reader")));
  }

  @Test
  void aDormantEditUnderRecreateIsFollowedBesideOneThatChangesTheHash() {
    WatchPlan plan =
        new Story(Generation.V1_8)
            .plan("spec.updateStrategy.type=Recreate;" + EDIT + "; spec.podLabels={team: a}");

    assertThat(plan.steps()).map(WatchStep::site).isEqualTo(Story.SITES);
  }

  @Test
  void anEarlierUpdateDoesNotPassForARotation() {
    Story story = new Story(Generation.V1_8);
    WatchPlan plan = story.plan("status.updatePhase=UpdateReplica; --what-if rotate ledger-app");

    assertThat(PlanProgress.begin(plan, story.moments().get(0), true).plan().unverifiable())
        .isNotEmpty();
  }

  @Test
  void timeWithoutSightConfirmsNothing() {
    Story story = new Story(Generation.V1_8);
    Observation rest = story.moments().get(0);
    PlanTimeline timeline = PlanTimeline.of(PlanProgress.begin(story.plan(""), rest, true));

    assertThat(
            timeline.seeing(rest, Duration.ZERO).blind().seeing(rest, Duration.ofHours(1)).isOver())
        .isFalse();
    assertThat(timeline.seeing(rest, Duration.ZERO).seeing(rest, Duration.ofHours(1)).isOver())
        .isTrue();
  }

  @Test
  void aRestartThatOnlyAnUnknownHashWouldShowCannotBeVerified() {
    Rollout rollout = new Scenario(Generation.V1_8).then("on iad;" + EDIT).rollout();

    assertThat(WatchPlans.of(rollout, "planned").orElseThrow().unverifiable())
        .isEqualTo(Story.SITES);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--what-if delete",
        "--what-if drain n pdx",
        "=> spec.tier=gold",
        "=> spec.restoreInPlace={confirm: '2027-01-01T00:00:00Z', source: {backupRef: {name: b}}}",
        "=> spec.encryptionAtRest={enabled: true, existingData: LeavePlaintext}",
        "spec.updateStrategy.type=Recreate; => spec.podLabels={team: a}",
        "status.updatePhase=Failover; --what-if failover iad",
        "=> metadata.annotations={bloodraven.shipstream.io/reclone-site:"
            + " 'pdx:confirm=ledger:uid=u'}"
      })
  void whatLeavesNoMarkOrIsNotUnderstoodIsNotFollowed(String script) {
    Rollout rollout = new Scenario(Generation.V1_8).then("on iad;" + script).rollout();

    assertThat(WatchPlans.of(rollout, "planned")).isEmpty();
  }

  /** Each kind of object is seen on its own, a little late, with states missed and repeated. */
  private static PlanTimeline follow(WatchPlan plan, List<Observation> moments, Random random) {
    int[] seen = new int[3];
    return run(
        plan,
        moments,
        now -> {
          for (int kind = 0; kind < seen.length; kind++) {
            int late = now - random.nextInt(MOST_MOMENTS_LATE + 1);
            seen[kind] = Math.max(seen[kind], Math.min(late, moments.size() - 1));
          }
          return new Observation(
              moments.get(seen[0]).stored(),
              moments.get(seen[1]).deployments(),
              moments.get(seen[2]).pods());
        });
  }

  private static PlanTimeline inStep(WatchPlan plan, List<Observation> moments) {
    return run(plan, moments, now -> moments.get(Math.min(now, moments.size() - 1)));
  }

  /** Goes on for ten seconds after the last moment. */
  private static PlanTimeline run(
      WatchPlan plan, List<Observation> moments, IntFunction<Observation> at) {
    PlanTimeline timeline = PlanTimeline.of(PlanProgress.begin(plan, moments.get(0), true));
    for (int now = 0; now < moments.size() + 100; now++) {
      timeline = timeline.seeing(at.apply(now), MOMENT.multipliedBy(now));
    }
    return timeline;
  }

  private static String outline(PlanTimeline timeline) {
    return "%s %s: %s"
        .formatted(
            timeline.result().map(result -> Words.id(result.ending().outcome())).orElse("open"),
            timeline.progress().activeSite().orElse("none"),
            Scenario.line(timeline.progress().states().stream().map(Words::id)));
  }
}
