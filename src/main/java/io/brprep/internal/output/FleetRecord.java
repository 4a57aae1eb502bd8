package io.brprep.internal.output;

import static io.brprep.internal.output.Markdown.code;
import static io.brprep.internal.output.Markdown.text;

import io.brprep.internal.assess.PlacedFinding;
import io.brprep.internal.assess.result.GroupResult;
import io.brprep.internal.assess.result.Objection;
import io.brprep.internal.assess.result.Outlook;
import io.brprep.internal.assess.result.Report;
import io.brprep.internal.bloodraven.group.FaultWords;
import io.brprep.internal.bloodraven.progress.WatchWords;
import io.brprep.internal.bloodraven.rollout.BlockerWords;
import io.brprep.internal.bloodraven.rollout.Impact;
import io.brprep.internal.bloodraven.rollout.PlanWords;
import io.brprep.internal.core.Finding;
import io.brprep.internal.core.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * One change record for many groups. What they share is told once, and there is one notice. If it
 * would not fit a pull request's comment, every list is cut shorter until it does.
 */
final class FleetRecord {
  private static final int LONGEST_COMMENT = 60_000;
  private static final int MOST_ROWS = 1024;

  private final Report report;
  private final List<GroupResult> groups;
  private final GroupNames names;
  private final Markdown page = new Markdown();
  private final BoundedPage bounded;

  private FleetRecord(Report report, int limit) {
    this.report = report;
    this.groups = report.shown();
    this.names = new GroupNames(groups);
    this.bounded = new BoundedPage(page, limit);
  }

  static String of(Report report, Presentation presentation) {
    return fitted(limit -> new FleetRecord(report, limit).whole(presentation));
  }

  /**
   * Only what concerns the whole run, to stand before the record of its one group, if it has one.
   */
  static String summaryOf(Report report, Presentation presentation) {
    return fitted(limit -> new FleetRecord(report, limit).summary(presentation));
  }

  private static String fitted(IntFunction<Markdown> withRows) {
    int limit = MOST_ROWS;
    String record = withRows.apply(limit).toString();
    while (record.length() >= LONGEST_COMMENT && limit > 0) {
      limit = limit * 2 / 3;
      record = withRows.apply(limit).toString();
    }
    return record;
  }

  private Markdown summary(Presentation presentation) {
    page.heading(1, "Summary");
    head(groups.isEmpty() ? ChangeRecord.scope(presentation) : List.of());
    overview();
    bounded.section("Not checked", ownSkips().toList());
    outOfScope();
    return page;
  }

  private Markdown whole(Presentation presentation) {
    page.heading(1, "Change record: " + Words.count(groups.size(), "group"));
    List<String> facts = new ArrayList<>();
    NoGo.of(report, presentation.thresholds())
        .ifPresent(line -> facts.add("**" + text(line) + "**"));
    report.gate().ifPresent(gate -> facts.add("**Gate:** " + ReportWords.state(gate)));
    report.cluster().ifPresent(cluster -> facts.add("**Context:** " + code(cluster.context())));
    report.cluster().flatMap(ChangeRecord::recorded).ifPresent(facts::add);
    CommonCauses.lines(report).forEach(cause -> facts.add(text(cause)));
    facts.addAll(ChangeRecord.scope(presentation));
    head(facts);
    report
        .fleet()
        .ifPresent(fleet -> new WaveRecord(bounded, fleet, new WaveWords(report, fleet)).add());
    page.heading(2, "Groups");
    overview();
    findings();
    sharedTable(
        "Changed fields",
        List.of("Field", "Class", "Reason", "Remedy"),
        group ->
            group.change().stream()
                .flatMap(change -> change.fields().stream())
                .map(ChangeRecord::field));
    rollouts();
    evictions();
    bounded.section("Rollback path", shared(ReportWords::rollbackClauses));
    report.gate().ifPresent(gate -> ChangeRecord.gate(page, gate));
    bounded.section(
        "Not checked", Stream.concat(ownSkips(), shared(FleetRecord::unchecked).stream()).toList());
    outOfScope();
    new FleetNotice(bounded, report, names).add();
    closeOut();
    return page;
  }

  private void head(List<String> facts) {
    page.paragraph(ReportWords.summary(report) + ".");
    page.bullets(facts);
    if (report.touchesNoGroup()) {
      page.paragraph(ChangeRecord.sentence(ReportWords.NO_GROUP_TOUCHED));
    }
    if (!report.errors().isEmpty()) {
      page.paragraph(
          report.groups().isEmpty()
              ? "**Nothing was checked.**"
              : "**This report is incomplete.** It says nothing of these inputs:");
      bounded.bullets(report.errors().stream().map(error -> text(error.message())).toList());
    }
  }

  /** The groups that something speaks against come first, so that they are the last to be cut. */
  private void overview() {
    bounded.table(
        List.of("Group", "Source", "Verdict", "Change", "Active site"),
        groups.stream()
            .sorted(
                Comparator.comparing(GroupResult::applyable)
                    .thenComparing(group -> Objection.to(group, List.of()).isEmpty()))
            .map(
                group ->
                    List.of(
                        text(group.id().toString()),
                        code(group.source().name()),
                        ReportWords.verdict(group),
                        ChangeRecord.changeClass(group),
                        activeSite(group.outlook())))
            .toList());
  }

  private static String activeSite(Outlook outlook) {
    if (outlook.activeSite().isEmpty()) {
      return "none";
    }
    String now = text(outlook.activeSite().get()) + (outlook.assumed() ? " (assumed)" : "");
    return outlook.activeSiteAfter().equals(outlook.activeSite())
        ? now
        : now + ", then " + outlook.activeSiteAfter().map(Markdown::text).orElse("not known");
  }

  private void findings() {
    List<String> head = List.of("Severity", "Finding", "Remedy", "Groups");
    page.heading(2, "Findings");
    List<List<String>> found = findingRows(GroupResult::findings);
    if (found.isEmpty()) {
      page.paragraph("None.");
    }
    bounded.table(head, found);
    List<List<String>> suppressed = findingRows(GroupResult::suppressed);
    if (!suppressed.isEmpty()) {
      page.paragraph("Suppressed by `--ignore`, `--new-only` or the annotation `brprep/ignore`:");
      bounded.table(head, suppressed);
    }
  }

  /** Worst first. The same finding is at another line in each file, so lines are left out. */
  private List<List<String>> findingRows(Function<GroupResult, List<PlacedFinding>> which) {
    return Shared.among(groups, group -> which.apply(group).stream().map(PlacedFinding::finding))
        .stream()
        .sorted(Comparator.comparing((Shared<Finding> each) -> each.value().severity()).reversed())
        .map(
            each ->
                withGroups(
                    ChangeRecord.finding(
                        new PlacedFinding(each.value(), Optional.empty(), Optional.empty())),
                    each))
        .toList();
  }

  private void sharedTable(
      String title, List<String> head, Function<GroupResult, Stream<List<String>>> rows) {
    List<Shared<List<String>>> shared = Shared.among(groups, rows);
    if (!shared.isEmpty()) {
      page.heading(2, title);
      bounded.table(
          Stream.concat(head.stream(), Stream.of("Groups")).toList(),
          shared.stream().map(each -> withGroups(each.value(), each)).toList());
    }
  }

  private void rollouts() {
    List<Shared<List<String>>> plans =
        Shared.among(
            groups,
            group ->
                group.plan().stream()
                    .map(plan -> new PlanWords(plan).steps())
                    .filter(steps -> !steps.isEmpty()));
    if (!plans.isEmpty()) {
      page.heading(2, "Rollout");
    }
    for (Shared<List<String>> plan : bounded.first(plans)) {
      page.paragraph("For " + who(plan) + ":");
      page.numbered(plan.value().stream().map(Markdown::text).toList());
    }
    bounded.sayLeftOut(plans.size());
    if (plans.size() == 1 && report.fleet().isEmpty()) {
      page.mermaid(new SiteDiagram(plans.get(0).groups().get(0).plan().orElseThrow()).source());
    }
    bounded.section(
        "Blocked",
        shared(
            group ->
                group.plan().stream()
                    .flatMap(
                        plan ->
                            plan.blockers().stream()
                                .map(
                                    blocker ->
                                        Words.id(blocker.id())
                                            + ": "
                                            + BlockerWords.detail(blocker, plan)))));
    bounded.section(
        "Skipped sites",
        shared(
            group ->
                group.plan().stream()
                    .flatMap(plan -> plan.skipped().stream())
                    .map(FaultWords::of)));
    bounded.section(
        "What to expect",
        shared(
            group ->
                group.plan().stream()
                    .flatMap(plan -> new PlanWords(plan).expectationsOfAnyGroup().stream())));
    if (report.fleet().isEmpty()) {
      bounded.section(
          "Commands",
          groups.stream()
              .flatMap(group -> ReportWords.command(group, report.cluster()).stream())
              .map(Markdown::text)
              .toList());
    }
  }

  private void evictions() {
    List<String> items =
        new ArrayList<>(
            shared(
                group ->
                    group.prediction().impact().stream()
                        .filter(impact -> EvictedPods.by(group).findAny().isEmpty())
                        .map(Impact::evicted)));
    EvictedPods.byWorkload(groups).forEach(workload -> items.add(text(workload)));
    bounded.section("Who is evicted", items);
  }

  private Stream<String> ownSkips() {
    return report.unchecked().stream().map(skip -> text(ReportWords.skip(skip)));
  }

  private static Stream<String> unchecked(GroupResult group) {
    return Stream.concat(
        group.skips().stream().map(ReportWords::skip),
        ReportWords.idsByReason(group).entrySet().stream()
            .map(each -> each.getKey() + ": " + each.getValue()));
  }

  private void outOfScope() {
    bounded.section(
        "Out of scope",
        report.outOfScope().stream().map(other -> text(ReportWords.describe(other))).toList());
  }

  private void closeOut() {
    sharedTable(
        "Close-out",
        List.of("Outcome", "Detail", "Active site"),
        group ->
            group.watch().stream()
                .map(
                    watch ->
                        List.of(
                            code(Words.id(watch.outcome())),
                            text(new WatchWords(watch).detail()),
                            text(watch.progress().activeSite().orElse("none")))));
  }

  /** Each distinct clause as an item, with the groups that it holds for. */
  private List<String> shared(Function<GroupResult, Stream<String>> clauses) {
    return Shared.among(groups, clauses).stream()
        .map(each -> text(each.value()) + " (" + who(each) + ")")
        .toList();
  }

  private List<String> withGroups(List<String> cells, Shared<?> shared) {
    return Stream.concat(cells.stream(), Stream.of(who(shared))).toList();
  }

  private String who(Shared<?> shared) {
    return shared.who(groups.size(), Math.max(1, bounded.limit()), names::of);
  }
}
