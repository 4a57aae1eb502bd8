package io.brprep.internal.output;

import io.brprep.internal.bloodraven.progress.PlanTimeline;
import io.brprep.internal.bloodraven.progress.WatchStep;
import io.brprep.internal.bloodraven.progress.WatchWords;
import io.brprep.internal.core.Words;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The last section of a change record: how the watch ended. */
final class CloseOut {
  private CloseOut() {}

  static void addTo(Markdown page, PlanTimeline watch) {
    PlanTimeline.Result result = watch.result().orElseThrow();
    var words = new WatchWords(watch);
    page.heading(2, "Close-out");
    page.bullets(
        List.of(
            "**Outcome:** %s after %s"
                .formatted(
                    Markdown.code(Words.id(result.ending().outcome())),
                    WatchWords.time(result.at())),
            "**Detail:** " + Markdown.text(words.detail()),
            "**Active site:** " + Markdown.text(watch.progress().activeSite().orElse("none"))));
    List<WatchStep.State> states = watch.progress().states();
    if (!states.isEmpty()) {
      page.table(
          List.of("Step", "State", "Seen done after"),
          IntStream.range(0, states.size())
              .mapToObj(
                  step ->
                      List.of(
                          Markdown.text(words.step(step)),
                          Words.id(states.get(step)),
                          Optional.ofNullable(watch.ended().get(step))
                              .map(WatchWords::time)
                              .orElse("")))
              .toList());
    }
  }
}
