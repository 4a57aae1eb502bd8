package io.brprep.internal.output;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import io.brprep.internal.bloodraven.progress.Ending;
import io.brprep.internal.bloodraven.progress.PlanTimeline;
import io.brprep.internal.bloodraven.progress.WatchWords;
import io.brprep.internal.bloodraven.rollout.Blocker;
import io.brprep.internal.bloodraven.rollout.BlockerWords;
import io.brprep.internal.core.Words;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** The rows that a terminal shows below a watch's lines, and that are drawn anew as it goes. */
final class WatchBoard {
  /** Rows that have scrolled off the screen cannot be erased, so the table fits a small one. */
  private static final int MOST_GROUPS = 18;

  private WatchBoard() {}

  /** The steps of one group. */
  static List<String> checklist(PlanTimeline timeline, Duration now) {
    var words = new WatchWords(timeline);
    List<String> rows = new ArrayList<>();
    for (int step = 0; step < timeline.progress().states().size(); step++) {
      Duration taken =
          timeline.ended().getOrDefault(step, now).minus(timeline.began().getOrDefault(step, now));
      rows.add(
          switch (timeline.progress().states().get(step)) {
            case PENDING -> words.step(step) + "  [ ]";
            case RUNNING -> words.step(step) + "  [>] " + WatchWords.time(taken);
            case DONE -> words.step(step) + "  [x] " + WatchWords.time(taken);
          });
    }
    if (!timeline.isOver()) {
      rows.add(WatchWords.time(now) + words.waitingFor().map(", waiting for "::concat).orElse(""));
    }
    return rows;
  }

  /** A row for each group, or for those where the most is happening, and the tally so far. */
  static List<String> table(Collection<PlanTimeline> timelines, Duration now) {
    Set<ObjectId> shown =
        timelines.stream()
            .sorted(comparing(WatchBoard::interest).reversed())
            .limit(MOST_GROUPS)
            .map(timeline -> timeline.plan().group())
            .collect(toSet());
    List<String> rows =
        new ArrayList<>(
            rows(timelines.stream().filter(each -> shown.contains(each.plan().group())).toList()));
    if (timelines.size() > shown.size()) {
      rows.add("and " + (timelines.size() - shown.size()) + " more");
    }
    rows.add(WatchWords.time(now) + ", " + WatchWords.tally(timelines));
    return rows;
  }

  static List<String> rows(Collection<PlanTimeline> timelines) {
    List<List<String>> cells = new ArrayList<>();
    cells.add(List.of("GROUP", "STEPS", "ACTIVE", "STATE"));
    for (PlanTimeline timeline : timelines) {
      cells.add(
          List.of(
              timeline.plan().group().toString(),
              timeline.ended().size() + "/" + timeline.plan().steps().size(),
              timeline.progress().activeSite().orElse("none"),
              state(timeline)));
    }
    return Columns.aligned(cells);
  }

  private static String state(PlanTimeline timeline) {
    if (timeline.isOver()) {
      return Words.id(timeline.outcome());
    }
    List<Blocker> holds = timeline.progress().holds();
    return holds.isEmpty()
        ? new WatchWords(timeline).waitingFor().map("waiting for "::concat).orElse("confirming")
        : "held by " + BlockerWords.ids(holds);
  }

  private static int interest(PlanTimeline timeline) {
    if (timeline.isOver()) {
      return timeline.outcome() == Ending.Outcome.FINISHED ? 0 : 2;
    }
    return timeline.began().isEmpty() && timeline.progress().holds().isEmpty() ? 1 : 3;
  }
}
