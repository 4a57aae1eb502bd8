package io.brprep.internal.output;

import static io.brprep.internal.output.Markdown.text;

import io.brprep.internal.assess.result.Fleet;
import io.brprep.internal.assess.result.GroupResult;
import io.brprep.internal.core.Words;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.Pod;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The waves in a change record: a table, one diagram, who is held, and what to run now. */
record WaveRecord(BoundedPage bounded, Fleet fleet, WaveWords words) {
  void add() {
    Markdown page = bounded.page();
    page.heading(2, "Waves");
    page.paragraph(
        "Done: %s. Held: %s. Waves left: %s."
            .formatted(
                Words.count(fleet.done().size(), "group"),
                Words.count(fleet.held().size(), "group"),
                fleet.waves().size()));
    bounded.table(
        List.of("Wave", "Groups", "Evicted pods"),
        IntStream.range(0, fleet.waves().size()).mapToObj(this::row).toList());
    if (!fleet.waves().isEmpty()) {
      page.mermaid(diagram());
    }
    words.caution().ifPresent(clause -> page.paragraph(ChangeRecord.sentence(clause)));
    bounded.table(
        List.of("Held", "Why"),
        fleet.held().stream()
            .map(held -> List.of(text(held.group().toString()), text(words.reasons(held))))
            .toList());
    bounded.section(
        "Commands for wave 1",
        fleet.waves().stream()
            .limit(1)
            .flatMap(wave -> words.commands(wave).stream())
            .map(Markdown::text)
            .toList());
  }

  private List<String> row(int index) {
    Fleet.Wave wave = fleet.waves().get(index);
    List<GroupResult> groups = wave.groups().stream().map(words::result).toList();
    boolean isKnown = groups.stream().allMatch(group -> group.outlook().evictedPods().isPresent());
    long pods = groups.stream().flatMap(EvictedPods::by).map(Pod::id).distinct().count();
    List<List<ObjectId>> shown = bounded.first(wave.units()).stream().map(bounded::first).toList();
    int more = groups.size() - shown.stream().mapToInt(List::size).sum();
    return List.of(
        Integer.toString(index + 1),
        text(WaveWords.groups(new Fleet.Wave(shown))) + (more > 0 ? " and " + more + " more" : ""),
        isKnown ? Long.toString(pods) : "not known");
  }

  /** It holds only numbers, so no name can break it. A long campaign shows its beginning. */
  private List<String> diagram() {
    int shown = Math.min(12, fleet.waves().size());
    List<String> boxes = new ArrayList<>();
    for (int i = 0; i < shown; i++) {
      boxes.add(
          "wave%1$s[\"Wave %1$s: %2$s\"]"
              .formatted(i + 1, Words.count(fleet.waves().get(i).groups().size(), "group")));
    }
    if (shown < fleet.waves().size()) {
      boxes.add("rest[\"%s more\"]".formatted(fleet.waves().size() - shown));
    }
    return List.of("flowchart LR", "  " + String.join(" --> ", boxes));
  }
}
