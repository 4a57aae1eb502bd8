package io.brprep.internal.bloodraven.progress;

import io.brprep.internal.bloodraven.rollout.Blocker;
import io.brprep.internal.bloodraven.rollout.BlockerWords;
import io.brprep.internal.core.Words;
import io.brprep.internal.kubernetes.values.GoDuration;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** A watch in words. Nothing here is escaped yet. */
public record WatchWords(PlanTimeline timeline) {
  /** What is said once the starting state is recorded. */
  public String opening() {
    WatchPlan plan = timeline.plan();
    return "following %s, %s".formatted(plan.group(), Words.count(plan.steps().size(), "step"))
        + waitingFor().map("; waiting for "::concat).orElse("");
  }

  /** Such as {@code step 1/4 restart fra}. */
  public String step(int index) {
    List<WatchStep> steps = timeline.plan().steps();
    WatchStep step = steps.get(index);
    return "step %s/%s %s %s"
        .formatted(index + 1, steps.size(), Words.id(step.action()), step.site());
  }

  public static String hold(Blocker hold) {
    return "held by " + Words.id(hold.id()) + ": " + hold.detail();
  }

  /** What is missing, with the cause that the cluster gives. */
  public Optional<String> waitingFor() {
    return timeline.progress().awaited().map(WatchWords::withCause);
  }

  /** Begins with the outcome, and ends with the active site. */
  public String closing() {
    return "%s after %s: %s; active site %s"
        .formatted(
            Words.id(timeline.outcome()),
            time(timeline.result().orElseThrow().at()),
            detail(),
            timeline.progress().activeSite().orElse("none"));
  }

  /** Such as {@code 40 groups: 38 finished, 1 stalled (db/orders), 1 still going}. */
  public static String tally(Collection<PlanTimeline> timelines) {
    List<String> parts = new ArrayList<>();
    for (Ending.Outcome outcome : Ending.Outcome.values()) {
      List<String> groups =
          timelines.stream()
              .filter(each -> each.isOver() && each.outcome() == outcome)
              .map(each -> each.plan().group().toString())
              .toList();
      if (!groups.isEmpty()) {
        String which = outcome == Ending.Outcome.FINISHED ? "" : " (" + Words.few(groups) + ")";
        parts.add(groups.size() + " " + Words.id(outcome) + which);
      }
    }
    long going = timelines.stream().filter(each -> !each.isOver()).count();
    if (going > 0) {
      parts.add(going + " still going");
    }
    return Words.count(timelines.size(), "group") + ": " + String.join(", ", parts);
  }

  public static String time(Duration elapsed) {
    return GoDuration.format(elapsed.truncatedTo(ChronoUnit.SECONDS));
  }

  public String detail() {
    List<String> closedBy = timeline.plan().gateClosedBy();
    return timeline.result().orElseThrow().ending().accept(new Detail(timeline))
        + (closedBy.isEmpty()
            ? ""
            : "; the saved report's gate was closed (" + Words.few(closedBy) + ")");
  }

  private static String withCause(Awaited awaited) {
    return of(awaited) + (awaited.cause().isEmpty() ? "" : " (" + awaited.cause() + ")");
  }

  private static String of(Awaited awaited) {
    String subject = awaited.subject();
    return switch (awaited.kind()) {
      case SPEC_STORED -> "the change to be applied";
      case RESTART -> subject + " to run the new spec";
      case PROMOTION -> subject + " to be promoted";
      case RECLONE -> subject + " to be recloned";
      case KEYRING_ROTATION -> "the keyring of " + subject + " to be rotated";
      case DNS_RECORD ->
          "the DNSEndpoint to name " + (subject.isEmpty() ? "the active site" : subject);
      case GROWN_VOLUME -> "the volume of " + subject + " to grow";
      case CACHE_PODS -> "Dragonfly's pods to follow the spec";
      case SEALED_KEYRINGS -> "every keyring to be sealed";
      case RESTORE -> "the restore to succeed";
      case NEW_SECRET -> "Secret " + subject + " to be stored anew";
      case OPERATOR_ROLLOUT -> "the operator's upgrade to be through with the group";
      case EFFECT -> subject + " to take effect";
      case OPERATOR_SEES_SPEC -> "the operator to see the stored spec";
      case ONE_PRIMARY -> (subject.isEmpty() ? "one site" : subject) + " alone to be writable";
      case POD_READY -> "the pod of " + subject + " to be Ready";
      case REPLICATION -> subject + " to replicate from the active site";
      case DRIFT_TO_SHOW -> "an update to begin, if the last write needs one";
      case AT_REST -> "the group to be at rest";
    };
  }

  private record Detail(PlanTimeline timeline) implements Ending.Visitor<String> {
    @Override
    public String finished(Ending.Finished ending) {
      WatchPlan plan = timeline.plan();
      String seen = plan.steps().isEmpty() ? "no site had to restart" : "every step is done";
      return (plan.kind() == WatchPlan.Kind.STORED_SPEC ? "every site runs the stored spec" : seen)
          + (ending.amiss().isEmpty()
              ? ", and the group is at rest"
              : ", but as before the change " + Words.few(ending.amiss()));
    }

    @Override
    public String unverified(Ending.Unverified ending) {
      List<String> parts = new ArrayList<>();
      ending.unseen().forEach(each -> parts.add("brprep cannot wait for " + withCause(each)));
      if (!ending.passedOver().isEmpty()) {
        parts.add(
            "the operator passes over a follower that is not sound, so %s may still run the old spec"
                .formatted(Words.few(ending.passedOver())));
      }
      return "all that can be seen is done, but " + String.join(", and ", parts);
    }

    @Override
    public String stalled(Ending.Stalled ending) {
      if (ending.failed().isPresent()) {
        return "the operator has failed to get " + withCause(ending.failed().get());
      }
      return ending.message().isEmpty() ? "the operator reports a stall" : ending.message();
    }

    @Override
    public String deviated(Ending.Deviated ending) {
      List<String> subjects = ending.subjects();
      return switch (ending.kind()) {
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
        case MOVED_ON ->
            "the group has moved on: %s has its new pod, and is the primary again"
                .formatted(subjects.get(0));
        case REQUEST_DROPPED ->
            "the request for %s is gone, and no work has begun; the group's Events say why"
                .formatted(subjects.get(0));
      };
    }

    @Override
    public String cutShort(Ending.CutShort ending) {
      List<Blocker> holds = timeline.progress().holds();
      return new WatchWords(timeline)
              .waitingFor()
              .map("still waiting for "::concat)
              .orElse("the end was not seen")
          + (holds.isEmpty() ? "" : ", held by " + BlockerWords.ids(holds))
          + ending
              .blind()
              .map(why -> ", and the cluster could not be seen (" + why + ")")
              .orElse("");
    }
  }
}
