package io.brprep.internal.bloodraven.progress;

import io.brprep.internal.bloodraven.rollout.Blocker;
import io.brprep.internal.bloodraven.rollout.BlockerWords;
import io.brprep.internal.core.Words;
import io.brprep.internal.kubernetes.values.GoDuration;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;

/** A watch in words. Nothing here is escaped yet. */
public record WatchWords(PlanTimeline timeline) {
  private static final String BLIND_SPOT =
      "the pods show only the image and the resources, so any other edit is seen only while its"
          + " update runs";

  /** What is said once the starting state is recorded. */
  public String opening() {
    WatchPlan plan = progress().plan();
    String following =
        "following %s, %s".formatted(plan.group(), Words.count(plan.steps().size(), "step"));
    return following
        + (plan.kind() == WatchPlan.Kind.STORED_SPEC ? "; " + BLIND_SPOT : "")
        + progress().awaited().map(awaited -> "; waiting for " + of(awaited)).orElse("");
  }

  /** Such as {@code step 1/4 restart fra}. */
  public String step(int index) {
    List<WatchStep> steps = progress().plan().steps();
    WatchStep step = steps.get(index);
    return "step %s/%s %s %s"
        .formatted(index + 1, steps.size(), Words.id(step.action()), step.site());
  }

  public static String hold(Blocker hold) {
    return "held by " + Words.id(hold.id()) + ": " + hold.detail();
  }

  public Optional<String> waitingFor() {
    return progress().awaited().map(WatchWords::of);
  }

  /** Begins with the outcome, and ends with the active site. */
  public String closing() {
    PlanTimeline.Result result = timeline.result().orElseThrow();
    return "%s after %s: %s; active site %s"
        .formatted(
            Words.id(result.ending().outcome()),
            time(result.at()),
            detail(),
            progress().activeSite().orElse("none"));
  }

  public static String time(Duration elapsed) {
    return GoDuration.format(elapsed.truncatedTo(ChronoUnit.SECONDS));
  }

  public String detail() {
    Ending ending = timeline.result().orElseThrow().ending();
    if (ending instanceof Ending.Finished finished) {
      return finished(finished);
    }
    if (ending instanceof Ending.Stalled stalled) {
      return stalled.message().isEmpty() ? "the operator reports a stall" : stalled.message();
    }
    if (ending instanceof Ending.Deviated deviated) {
      return deviation(deviated);
    }
    List<Blocker> holds = progress().holds();
    return waitingFor().map("still waiting for "::concat).orElse("the end was not seen")
        + (holds.isEmpty() ? "" : ", held by " + BlockerWords.ids(holds))
        + ((Ending.CutShort) ending)
            .blind()
            .map(why -> ", and the cluster could not be seen (" + why + ")")
            .orElse("");
  }

  private String finished(Ending.Finished finished) {
    WatchPlan plan = progress().plan();
    String seen = plan.steps().isEmpty() ? "no site had to restart" : "every step is done";
    return (plan.kind() == WatchPlan.Kind.STORED_SPEC
            ? "the pods show the stored image and resources, which is all that they can show"
            : seen)
        + ", and the group is at rest"
        + (finished.leftBehind().isEmpty()
            ? ""
            : ", except that the plan passed over "
                + Words.few(finished.leftBehind())
                + ", still unsound or on an older spec");
  }

  private static String deviation(Ending.Deviated deviated) {
    List<String> subjects = deviated.subjects();
    return switch (deviated.kind()) {
      case GROUP_DELETED -> "the group has been deleted";
      case OTHER_SPEC -> "another spec than the planned one has been stored";
      case EMERGENCY_FAILOVER, PRIMARY_REPLACED ->
          "the primary %s was lost, and %s took over in an emergency failover; writes may be lost"
              .formatted(subjects.get(0), subjects.get(1));
      case OTHER_SITE_PROMOTED ->
          subjects.get(0) + " has been promoted, which the plan does not have";
      case FAILOVER_FAILED ->
          "the planned failover failed"
              + (subjects.isEmpty() ? "" : " (" + String.join(", ", subjects) + ")");
      case PROMOTED_EARLY ->
          subjects.get(0) + " has been promoted before its turn, by something else";
      case RESTARTED_EARLY ->
          subjects.get(0) + " has been restarted for something else before the spec was stored";
    };
  }

  private static String of(Awaited awaited) {
    String site = awaited.site();
    return switch (awaited.kind()) {
      case SPEC_STORED -> "the change to be applied";
      case RESTART -> site + " to run the new spec";
      case PROMOTION -> site + " to be promoted";
      case OPERATOR_SEES_SPEC -> "the operator to see the stored spec";
      case OPERATOR_AT_REST -> "the operator to end its work";
      case ONE_PRIMARY -> (site.isEmpty() ? "one site" : site) + " alone to be writable";
      case POD_READY -> "the pod of " + site + " to be Ready";
      case REPLICATION -> site + " to replicate from the active site";
    };
  }

  private PlanProgress progress() {
    return timeline.progress();
  }
}
