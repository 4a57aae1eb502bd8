package io.brprep.internal.pipeline.watch;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Strings;
import com.google.common.collect.Iterables;
import io.brprep.internal.assess.result.Report;
import io.brprep.internal.bloodraven.progress.PlanTimeline;
import io.brprep.internal.bloodraven.progress.SavedPlans;
import io.brprep.internal.bloodraven.progress.WatchPlan;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.core.Words;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.output.OutputFormat;
import io.brprep.internal.output.Presentation;
import io.brprep.internal.output.WatchDisplay;
import io.brprep.testing.PlayedCluster;
import io.brprep.testing.PlayedGroup;
import io.brprep.testing.Scenario;
import java.io.IOException;
import java.io.StringWriter;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;

/** Whole watches, from the plan to the outcome, over a cluster and a clock in memory. */
@Timeout(120)
class WatchStoriesTest {
  private static final ObjectId LEDGER = new ObjectId("ledger-db", "ledger");
  private static final String EDIT = "=> spec.mysqlConf={max_connections: '900'}";
  private static final Duration AFTER_THE_LAST_STEP = Duration.ofSeconds(15);
  private static final int SEEDS = 12;

  @ParameterizedTest
  @CsvFileSource(resources = "stories.txt", delimiter = '|', quoteCharacter = '`')
  void howAStoryEnds(String planned, String script, String outline, String said)
      throws IOException {
    List<Generation> generations =
        Arrays.stream(Generation.values())
            .filter(each -> !planned.matches("1\\..:.*") || planned.startsWith(each.label()))
            .toList();
    for (Generation generation : generations) {
      var out = new StringWriter();
      String change = planned.replaceFirst("^(1\\..:)? *-?(?!-)", "").replace("EDIT", EDIT);

      PlanTimeline ended = watch(new PlayedCluster(), generation, change, script, out);

      assertThat(outline(ended)).as("%s:%n%s", generation, out).isEqualTo(outline);
      assertThat(out.toString()).as("%s", generation).contains(Strings.nullToEmpty(said));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          store; roll                                               | finished pdx: done done done done
          store; restart pdx; restart reader; promote pdx; stop iad | timed-out pdx: done done done running
          store; restart pdx; lose iad; wait 5; promote pdx         | deviated pdx: done pending pending pending
          """)
  void howLateEachStreamIsChangesNoOutcome(String script, String outline) throws IOException {
    for (int seed = 0; seed < SEEDS; seed++) {
      var random = new Random(seed);
      var cluster = new PlayedCluster();
      for (Resource kind : List.of(Resource.GROUPS, Resource.DEPLOYMENTS, Resource.PODS)) {
        cluster.lag(kind, Duration.ofMillis(1 + random.nextInt(6000)));
      }
      var out = new StringWriter();

      assertThat(outline(watch(cluster, Generation.V1_8, EDIT, script, out)))
          .as("seed %s:%n%s", seed, out)
          .isEqualTo(outline);
    }
  }

  /**
   * The steps up to {@code PLAN} come before the plan is made. Those up to {@code SAVED} or {@code
   * RACE} come before the watch begins, from a saved report or from the plan itself.
   */
  private static PlanTimeline watch(
      PlayedCluster cluster, Generation generation, String change, String script, StringWriter out)
      throws IOException {
    var group = new PlayedGroup(cluster, generation, LEDGER, change);
    String rest = playUpTo("PLAN", script, group, cluster);
    WatchPlan plan = script.contains("SAVED") ? saved(group.report()) : group.plan();
    rest = playUpTo("RACE", playUpTo("SAVED", rest, group, cluster), group, cluster);
    Duration before = group.scripted();
    Duration timeout = group.play(rest).scripted().minus(before).plus(AFTER_THE_LAST_STEP);
    return new WatchLoop(List.of(plan), Optional.of(timeout), new WatchDisplay(out, false))
        .follow(cluster, cluster)
        .get(LEDGER);
  }

  private static String playUpTo(
      String mark, String script, PlayedGroup group, PlayedCluster cluster) {
    int at = script.indexOf(mark);
    if (at < 0) {
      return script;
    }
    cluster.skipTo(group.play(script.substring(0, at)).scripted());
    return script.substring(at + mark.length());
  }

  private static WatchPlan saved(Report report) throws IOException {
    var json = new StringWriter();
    OutputFormat.JSON
        .renderer(new Presentation(false, false, Optional.empty(), List.of(), List.of()))
        .render(report, json);
    return Iterables.getOnlyElement(SavedPlans.read(json.toString()).plans());
  }

  private static String outline(PlanTimeline timeline) {
    return "%s %s: %s"
        .formatted(
            Words.id(timeline.outcome()),
            timeline.progress().activeSite().orElse("none"),
            Scenario.line(timeline.progress().states().stream().map(Words::id)));
  }
}
