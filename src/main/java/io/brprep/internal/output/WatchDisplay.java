package io.brprep.internal.output;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Lists;
import io.brprep.internal.bloodraven.progress.Awaited;
import io.brprep.internal.bloodraven.progress.Ending;
import io.brprep.internal.bloodraven.progress.PlanTimeline;
import io.brprep.internal.bloodraven.progress.WatchView;
import io.brprep.internal.bloodraven.progress.WatchWords;
import io.brprep.internal.bloodraven.rollout.Blocker;
import io.brprep.internal.core.Words;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.io.IOException;
import java.io.Writer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Shows a watch as it goes. Each event is a plain line. On a terminal the steps are a {@link
 * WatchBoard} instead, which is drawn anew below the other lines.
 */
public final class WatchDisplay implements WatchView {
  private static final String PREFIX = "watch: ";
  private static final String NO_WRAP = "\033[?7l";
  private static final String WRAP = "\033[?7h";

  /** A table takes time in proportion to its groups, so it is not drawn for every event. */
  private static final Duration BETWEEN_TABLES = Duration.ofMillis(250);

  private final Writer out;
  private final boolean terminal;
  private final Map<ObjectId, PlanTimeline> shown = new LinkedHashMap<>();
  private final List<String> lines = new ArrayList<>();
  private boolean several;
  private boolean blind;
  private List<String> board = List.of();
  private Duration nextTable = Duration.ZERO;

  public WatchDisplay(Writer out, boolean terminal) {
    this.out = out;
    this.terminal = terminal;
  }

  @Override
  public void begin(List<PlanTimeline> timelines) {
    several = timelines.size() > 1;
    if (several && terminal) {
      lines.add("following " + Words.count(timelines.size(), "group"));
    } else {
      timelines.forEach(timeline -> lines.add(new WatchWords(timeline).opening()));
    }
    for (PlanTimeline timeline : timelines) {
      shown.put(timeline.plan().group(), PlanTimeline.of(timeline.plan(), timeline.start()));
      take(timeline, /* withCause= */ false); // The opening has it.
    }
  }

  @Override
  public void update(PlanTimeline timeline) {
    take(timeline, /* withCause= */ true);
  }

  @Override
  public void show(Optional<String> loss, Duration now) throws IOException {
    if (loss.isPresent() != blind) {
      blind = loss.isPresent();
      lines.add(
          loss.map(why -> "the connection is lost (" + why + "); retrying")
              .orElse("the connection is back"));
    }
    if (!terminal) {
      write(List.of());
    } else if (!several) {
      write(WatchBoard.checklist(shown.values().iterator().next(), now));
    } else if (now.compareTo(nextTable) >= 0) {
      nextTable = now.plus(BETWEEN_TABLES);
      write(WatchBoard.table(shown.values(), now));
    }
  }

  /** The last line begins with the worst outcome, since that is the one that counts. */
  @Override
  public void close(List<PlanTimeline> timelines) throws IOException {
    if (timelines.size() == 1) {
      board = List.of(); // The checklist stays on the screen as it was last drawn.
      lines.add(new WatchWords(timelines.get(0)).closing());
    } else {
      several = true;
      timelines.stream()
          .filter(timeline -> !shown.containsKey(timeline.plan().group()))
          .forEach(timeline -> add(new WatchWords(timeline).closing(), timeline));
      if (terminal) {
        lines.addAll(WatchBoard.rows(timelines));
      }
      lines.add(
          "%s after %s: %s"
              .formatted(
                  Words.id(Collections.max(Lists.transform(timelines, PlanTimeline::outcome))),
                  WatchWords.time(
                      Collections.max(
                          Lists.transform(timelines, each -> each.result().orElseThrow().at()))),
                  WatchWords.tally(timelines)));
    }
    write(List.of());
  }

  private void take(PlanTimeline timeline, boolean withCause) {
    PlanTimeline before = requireNonNull(shown.put(timeline.plan().group(), timeline));
    var words = new WatchWords(timeline);
    if (!terminal) {
      addSteps(before, timeline);
    }
    if (timeline.progress().ending().isEmpty()) {
      addHolds(before, timeline);
      if (withCause && !cause(timeline).isEmpty() && !cause(timeline).equals(cause(before))) {
        add("waiting for " + words.waitingFor().orElseThrow(), timeline);
      }
    }
    boolean endsNow = several && timeline.isOver() && !before.isOver();
    if (endsNow && !(terminal && timeline.outcome() == Ending.Outcome.FINISHED)) {
      add(words.closing(), timeline);
    }
  }

  private void addSteps(PlanTimeline before, PlanTimeline timeline) {
    var words = new WatchWords(timeline);
    for (int step = 0; step < timeline.plan().steps().size(); step++) {
      Duration began = timeline.began().get(step);
      Duration ended = timeline.ended().get(step);
      if (began != null && !before.began().containsKey(step)) {
        add(words.step(step) + ": begun (" + WatchWords.time(began) + ")", timeline);
      }
      if (ended != null && !before.ended().containsKey(step)) {
        add(words.step(step) + ": done (" + WatchWords.time(ended) + ")", timeline);
      }
    }
  }

  private void addHolds(PlanTimeline before, PlanTimeline timeline) {
    Set<Blocker.Id> named = before.progress().holds().stream().map(Blocker::id).collect(toSet());
    timeline.progress().holds().stream()
        .filter(hold -> !named.contains(hold.id()))
        .forEach(hold -> add(WatchWords.hold(hold), timeline));
  }

  private void add(String line, PlanTimeline about) {
    lines.add(several ? line + " [" + about.plan().group() + "]" : line);
  }

  private static String cause(PlanTimeline timeline) {
    return timeline.progress().awaited().map(Awaited::cause).orElse("");
  }

  private void write(List<String> rows) throws IOException {
    if (lines.isEmpty() && rows.equals(board)) {
      return;
    }
    if (!board.isEmpty()) {
      out.write("\033[" + board.size() + "F\033[J"); // up to its first row, and erase from there
    }
    for (String line : lines) {
      out.write(PREFIX + Printable.of(line) + "\n");
    }
    for (String row : rows) {
      // A row that wrapped would be two, and the next drawing would not erase it all.
      out.write(NO_WRAP + PREFIX + Printable.of(row) + WRAP + "\n");
    }
    lines.clear();
    board = rows;
    out.flush();
  }
}
