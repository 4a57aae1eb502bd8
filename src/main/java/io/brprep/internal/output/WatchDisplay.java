package io.brprep.internal.output;

import static java.util.stream.Collectors.toSet;

import io.brprep.internal.bloodraven.progress.PlanTimeline;
import io.brprep.internal.bloodraven.progress.WatchView;
import io.brprep.internal.bloodraven.progress.WatchWords;
import io.brprep.internal.bloodraven.rollout.Blocker;
import java.io.IOException;
import java.io.Writer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Shows a watch as it goes. Each event is a plain line; on a terminal, the steps of a single group
 * are a checklist instead, which is drawn anew below the other lines.
 */
public final class WatchDisplay implements WatchView {
  private static final String PREFIX = "watch: ";
  private static final String NO_WRAP = "\033[?7l";
  private static final String WRAP = "\033[?7h";

  private final Writer out;
  private final boolean terminal;
  private List<PlanTimeline> shown = List.of();
  private boolean blind;
  private List<String> checklist = List.of();

  public WatchDisplay(Writer out, boolean terminal) {
    this.out = out;
    this.terminal = terminal;
  }

  @Override
  public void show(List<PlanTimeline> timelines, Optional<String> loss, Duration now)
      throws IOException {
    boolean live = terminal && timelines.size() == 1;
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < timelines.size(); i++) {
      Optional<PlanTimeline> before =
          shown.isEmpty() ? Optional.empty() : Optional.of(shown.get(i));
      PlanTimeline timeline = timelines.get(i);
      if (before.isEmpty()) {
        lines.add(new WatchWords(timeline).opening());
      }
      String whose = timelines.size() == 1 ? "" : " [" + timeline.progress().plan().group() + "]";
      Stream.concat(live ? Stream.empty() : newSteps(before, timeline), newHolds(before, timeline))
          .forEach(line -> lines.add(line + whose));
    }
    if (loss.isPresent() != blind) {
      lines.add(
          loss.map(why -> "the connection is lost (" + why + "); retrying")
              .orElse("the connection is back"));
    }
    shown = timelines;
    blind = loss.isPresent();
    write(lines, live ? checklist(timelines.get(0), now) : List.of());
  }

  /** The worst outcome comes last, since that is the one that counts. */
  @Override
  public void close(List<PlanTimeline> timelines) throws IOException {
    checklist = List.of(); // It stays on the screen as it was last drawn.
    write(
        timelines.stream()
            .sorted(Comparator.comparing(PlanTimeline::outcome))
            .map(
                timeline ->
                    new WatchWords(timeline).closing()
                        + (timelines.size() == 1
                            ? ""
                            : " [" + timeline.progress().plan().group() + "]"))
            .toList(),
        List.of());
  }

  private static Stream<String> newSteps(Optional<PlanTimeline> before, PlanTimeline timeline) {
    var words = new WatchWords(timeline);
    List<String> lines = new ArrayList<>();
    for (int step = 0; step < timeline.progress().states().size(); step++) {
      Duration began = timeline.began().get(step);
      Duration ended = timeline.ended().get(step);
      if (began != null && !before.map(PlanTimeline::began).orElse(Map.of()).containsKey(step)) {
        lines.add(words.step(step) + ": begun (" + WatchWords.time(began) + ")");
      }
      if (ended != null && !before.map(PlanTimeline::ended).orElse(Map.of()).containsKey(step)) {
        lines.add(words.step(step) + ": done (" + WatchWords.time(ended) + ")");
      }
    }
    return lines.stream();
  }

  private static Stream<String> newHolds(Optional<PlanTimeline> before, PlanTimeline timeline) {
    Set<Blocker.Id> named =
        before.stream()
            .flatMap(old -> old.progress().holds().stream())
            .map(Blocker::id)
            .collect(toSet());
    return timeline.progress().holds().stream()
        .filter(hold -> !named.contains(hold.id()))
        .map(WatchWords::hold);
  }

  private static List<String> checklist(PlanTimeline timeline, Duration now) {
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

  private void write(List<String> lines, List<String> rows) throws IOException {
    if (lines.isEmpty() && rows.equals(checklist)) {
      return;
    }
    if (!checklist.isEmpty()) {
      out.write(
          "\033[" + checklist.size() + "F\033[J"); // up to its first row, and erase from there
    }
    for (String line : lines) {
      out.write(PREFIX + Printable.of(line) + "\n");
    }
    for (String row : rows) {
      // A row that wrapped would be two, and the next drawing would not erase it all.
      out.write(NO_WRAP + PREFIX + Printable.of(row) + WRAP + "\n");
    }
    checklist = rows;
    out.flush();
  }
}
