package io.brprep.internal.output;

import static io.brprep.internal.output.Markdown.text;

import io.brprep.internal.assess.result.GroupResult;
import io.brprep.internal.assess.result.Report;
import io.brprep.internal.core.Words;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The one notice of a record of many groups, ready to send to those whom the change affects. */
final class FleetNotice {
  private static final int MOST_NAMED = 3;

  private final BoundedPage bounded;
  private final Report report;
  private final GroupNames names;
  private final List<GroupResult> changing;

  FleetNotice(BoundedPage bounded, Report report, GroupNames names) {
    this.bounded = bounded;
    this.report = report;
    this.names = names;
    this.changing =
        report.shown().stream().filter(group -> group.prediction().impact().isPresent()).toList();
  }

  /** Adds nothing if no group changes. */
  void add() {
    if (changing.isEmpty()) {
      return;
    }
    Markdown page = bounded.page();
    page.heading(2, "Notice for those affected");
    if (report.refused() > 0) {
      page.paragraph("Do not send this until the manifests are corrected.");
    }
    page.quote(
        List.of(
            "**Change:** " + change(),
            "**Impact:** " + impact(),
            "**Rollback path:** "
                + inBrief(group -> ReportWords.rollbackClauses(group).map(clause -> clause + ".")),
            "**Close-out time:** " + ChangeRecord.BLANK,
            "**Escalation:** " + ChangeRecord.BLANK));
  }

  private String change() {
    List<String> all = changing.stream().map(names::of).toList();
    return text("%s: %s. ".formatted(Words.count(all.size(), "MySQL group"), Words.few(all)))
        + " "
        + inBrief(FleetNotice::edits);
  }

  private static Stream<String> edits(GroupResult group) {
    return group.change().stream()
        .flatMap(change -> change.fields().stream())
        .map(
            field ->
                field.path() + field.values().map(values -> " (" + values + ")").orElse("") + ".");
  }

  private String impact() {
    List<String> evicted = EvictedPods.byWorkload(report.shown());
    return inBrief(FleetNotice::consequences)
        + (evicted.isEmpty() ? "" : " Evicted: " + text(Words.few(evicted)) + ".");
  }

  /** Known evictions are left out, since they are told once for all the groups. */
  private static Stream<String> consequences(GroupResult group) {
    boolean evicts = EvictedPods.by(group).findAny().isPresent();
    return group.prediction().impact().stream()
        .flatMap(
            impact ->
                impact.consequences().stream()
                    .filter(sentence -> !evicts || !sentence.equals(impact.evicted())));
  }

  /** The distinct sentences, each with whom it is about unless that is everybody. */
  private String inBrief(Function<GroupResult, Stream<String>> sentences) {
    List<Shared<String>> shared = Shared.among(changing, sentences);
    int more = shared.size() - bounded.first(shared).size();
    return bounded.first(shared).stream()
        .map(each -> forWhom(each) + text(each.value()))
        .collect(Collectors.joining(" ", "", more > 0 ? " (" + more + " more left out)" : ""));
  }

  private String forWhom(Shared<String> sentence) {
    return sentence.groups().size() == changing.size()
        ? ""
        : "For " + sentence.who(changing.size(), MOST_NAMED, names::of) + ": ";
  }
}
