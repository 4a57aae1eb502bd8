package io.brprep.internal.output;

import static java.util.stream.Collectors.joining;

import io.brprep.internal.bloodraven.progress.PlanTimeline;
import io.brprep.internal.bloodraven.progress.SavedDecision;
import io.brprep.internal.bloodraven.progress.WatchStep;
import io.brprep.internal.bloodraven.progress.WatchWords;
import io.brprep.internal.core.Words;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The last section of a change record: what was decided before the change, and how it ended. */
final class CloseOut {
  private CloseOut() {}

  static void addTo(Markdown page, PlanTimeline watch) {
    page.heading(2, "Close-out");
    page.bullets(outcome(watch));
    steps(page, watch);
    watch.plan().saved().ifPresent(saved -> change(page, saved));
    watch.plan().saved().flatMap(SavedDecision::gate).ifPresent(gate -> gate(page, gate));
  }

  private static List<String> outcome(PlanTimeline watch) {
    Duration length = watch.result().orElseThrow().at();
    List<String> items = new ArrayList<>();
    items.add(
        "**Outcome:** %s after %s"
            .formatted(Markdown.code(Words.id(watch.outcome())), WatchWords.time(length)));
    items.add("**Detail:** " + Markdown.text(new WatchWords(watch).detail()));
    items.add("**Active site:** " + Markdown.text(watch.progress().activeSite().orElse("none")));
    watch.progress().specStoredAt().ifPresent(time -> items.add("**Spec stored:** " + time(time)));
    items.add(
        "**Watched:** from %s to %s"
            .formatted(time(watch.start()), time(watch.start().plus(length))));
    return items;
  }

  private static void steps(Markdown page, PlanTimeline watch) {
    var words = new WatchWords(watch);
    List<WatchStep.State> states = watch.progress().states();
    List<List<String>> rows = new ArrayList<>();
    for (int step = 0; step < states.size(); step++) {
      rows.add(
          List.of(
              Markdown.text(words.step(step)),
              Words.id(states.get(step)),
              Optional.ofNullable(watch.ended().get(step)).map(WatchWords::time).orElse(""),
              watch.progress().timeOf(step).map(CloseOut::time).orElse("")));
    }
    if (!rows.isEmpty()) {
      page.table(List.of("Step", "State", "Seen done after", "New pod or promotion at"), rows);
    }
  }

  private static void change(Markdown page, SavedDecision saved) {
    if (saved.fields().isEmpty()) {
      return;
    }
    page.heading(3, "The change as planned");
    List<String> facts = new ArrayList<>();
    saved.changeClass().ifPresent(worst -> facts.add("**Class:** " + Markdown.code(worst)));
    if (!saved.images().isEmpty()) {
      facts.add(
          "**Image:** " + saved.images().stream().map(Markdown::code).collect(joining(" to ")));
    }
    page.bullets(facts);
    page.table(
        List.of("Field", "Class", "Reason"),
        saved.fields().stream()
            .map(
                field ->
                    List.of(
                        Markdown.code(field.name()),
                        Markdown.code(field.changeClass()),
                        Markdown.text(field.reason())))
            .toList());
  }

  private static void gate(Markdown page, SavedDecision.Gate gate) {
    page.heading(3, "The gate before the change: " + (gate.open() ? "OPEN" : "CLOSED"));
    page.table(
        List.of("Condition", "State", "Detail"),
        gate.conditions().stream()
            .map(
                condition ->
                    List.of(
                        Markdown.code(condition.id()),
                        Markdown.text(condition.state()),
                        Markdown.text(condition.detail())))
            .toList());
    page.paragraph("Change digest: " + Markdown.code(gate.changeDigest()));
  }

  private static String time(Instant time) {
    return time.truncatedTo(ChronoUnit.SECONDS).toString();
  }
}
