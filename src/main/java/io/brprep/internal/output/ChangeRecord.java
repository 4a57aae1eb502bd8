package io.brprep.internal.output;

import static io.brprep.internal.output.Markdown.code;
import static io.brprep.internal.output.Markdown.text;
import static java.util.stream.Collectors.joining;

import io.brprep.internal.assess.PlacedFinding;
import io.brprep.internal.assess.gate.Condition;
import io.brprep.internal.assess.gate.Gate;
import io.brprep.internal.assess.result.GroupResult;
import io.brprep.internal.bloodraven.change.Change;
import io.brprep.internal.bloodraven.change.ChangeClass;
import io.brprep.internal.bloodraven.eviction.Evictions;
import io.brprep.internal.bloodraven.group.FaultWords;
import io.brprep.internal.bloodraven.rollout.BlockerWords;
import io.brprep.internal.bloodraven.rollout.Impact;
import io.brprep.internal.bloodraven.rollout.Plan;
import io.brprep.internal.bloodraven.rollout.PlanWords;
import io.brprep.internal.bloodraven.view.ClusterOrigin;
import io.brprep.internal.core.Finding;
import io.brprep.internal.core.Words;
import io.brprep.internal.kubernetes.apply.ApplyWords;
import io.brprep.internal.kubernetes.objects.Pod;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One group's report as a page for a ticket or a pull request. */
final class ChangeRecord {
  static final String BLANK = "\\_".repeat(12);

  private final Markdown page = new Markdown();
  private final GroupResult group;

  private ChangeRecord(GroupResult group) {
    this.group = group;
  }

  static Markdown of(
      GroupResult group, Optional<ClusterOrigin> cluster, Presentation presentation) {
    var record = new ChangeRecord(group);
    Optional<Impact> impact = group.prediction().impact();
    record.head(cluster, presentation);
    record.findings();
    impact.ifPresent(each -> record.change(each, cluster));
    group.gate().ifPresent(gate -> gate(record.page, gate));
    record.unchecked();
    impact.ifPresent(record::notice);
    group.watch().ifPresent(watch -> CloseOut.addTo(record.page, watch));
    return record.page;
  }

  static String changeClass(GroupResult group) {
    return group.changeClass().map(worst -> code(worst.id())).orElseGet(() -> withoutClass(group));
  }

  private static String withoutClass(GroupResult group) {
    if (group.change().isEmpty()) {
      return "nothing to compare with";
    }
    return group.isUnchanged() ? "no change" : "not known";
  }

  private void head(Optional<ClusterOrigin> cluster, Presentation presentation) {
    page.heading(1, "Change record: " + text(group.id().toString()));
    List<String> facts = new ArrayList<>();
    facts.add("**Verdict:** " + ReportWords.verdict(group));
    facts.add(
        "**Change:** "
            + changeClass(group)
            + group.changeClass().map(worst -> " (" + meaning(worst) + ")").orElse(""));
    group.plan().ifPresent(plan -> facts.addAll(rolloutInBrief(plan)));
    group.gate().ifPresent(gate -> facts.add("**Gate:** " + ReportWords.state(gate)));
    if (!group.unchecked().isEmpty()) {
      facts.add(
          "**Not checked:** " + Words.count(group.unchecked().size(), "check") + ", listed below");
    }
    facts.add(
        "**Source:** " + source() + ", with the fields of operator " + group.generation().label());
    group.apply().ifPresent(method -> facts.add("**Applied:** " + text(ApplyWords.of(method))));
    cluster.ifPresent(origin -> facts.add("**Context:** " + code(origin.context())));
    cluster.flatMap(ChangeRecord::recorded).ifPresent(facts::add);
    facts.addAll(scope(presentation));
    page.bullets(facts);
    if (!group.applyable()) {
      page.paragraph(
          "**The API server refuses this manifest.** Nothing changes until each REJECT is"
              + " corrected.");
    }
    if (group.change().isEmpty() && group.watch().isEmpty()) {
      page.paragraph(
          group.created()
              ? "There is no plan: the group is not stored yet, and this creates it."
              : "There is no plan: none of `--from`, `--live` and `--target-image` named a"
                  + " change.");
    }
  }

  static Optional<String> recorded(ClusterOrigin cluster) {
    return cluster
        .recordedAtText()
        .map(time -> "**Recorded:** " + time + "; the cluster may have changed since");
  }

  static List<String> scope(Presentation presentation) {
    List<String> facts = new ArrayList<>();
    presentation.policyFile().ifPresent(name -> facts.add("**Policy:** " + code(name)));
    if (!presentation.exclusions().isEmpty()) {
      facts.add("**Excluded:** " + names(presentation.exclusions()));
    }
    return facts;
  }

  private static String meaning(ChangeClass changeClass) {
    return switch (changeClass) {
      case IN_PLACE -> "nothing is disturbed";
      case REPLACEMENT -> "an address is replaced";
      case DRAINING -> "something that serves stops";
      case DESTRUCTIVE -> "data may be lost";
    };
  }

  private static List<String> rolloutInBrief(Plan plan) {
    String site =
        "**Active site:** "
            + text(new PlanWords(plan).activeSiteNow())
            + "; afterwards "
            + plan.activeSiteAfter().map(Markdown::text).orElse("not known");
    return plan.blockers().isEmpty()
        ? List.of(site)
        : List.of(site, "**Blocked:** " + BlockerWords.ids(plan.blockers()));
  }

  private String source() {
    if (!group.source().isFile()) {
      return "the cluster";
    }
    return group.source().name().equals("-") ? "standard input" : code(group.source().name());
  }

  private void findings() {
    page.heading(2, "Findings");
    if (group.findings().isEmpty()) {
      page.paragraph("None.");
    } else {
      findings(group.findings());
      group.findings().stream().map(PlacedFinding::finding).forEach(this::nextSteps);
    }
    if (!group.suppressed().isEmpty()) {
      page.paragraph("Suppressed by `--ignore`, `--new-only` or the annotation `brprep/ignore`:");
      findings(group.suppressed());
    }
  }

  private void nextSteps(Finding finding) {
    if (!finding.next().isEmpty()) {
      page.paragraph("Next steps for " + code(finding.rule().id()) + ":");
      page.numbered(texts(finding.next().stream()));
    }
  }

  private void findings(List<PlacedFinding> entries) {
    page.table(
        List.of("Severity", "Finding", "Remedy"),
        entries.stream()
            .sorted(
                Comparator.comparing((PlacedFinding entry) -> entry.finding().severity())
                    .reversed())
            .map(ChangeRecord::finding)
            .toList());
  }

  static List<String> finding(PlacedFinding entry) {
    Finding finding = entry.finding();
    return List.of(
        switch (finding.severity()) {
          case REJECT -> "**REJECT**";
          case DEFECT, RISK -> "**WARN** (" + finding.severity().id() + ")";
          case ADVICE -> "ADVICE";
        },
        text(finding.message())
            + " ("
            + code(finding.rule().id())
            + (entry.line().isPresent() ? ", line " + entry.line().getAsInt() : "")
            + ")",
        text(finding.remedy()));
  }

  private void change(Impact impact, Optional<ClusterOrigin> cluster) {
    Change change = group.change().orElseThrow();
    page.heading(2, "Changed fields");
    page.table(
        List.of("Field", "Class", "Reason", "Remedy"),
        change.fields().stream().map(ChangeRecord::field).toList());
    page.heading(2, "Rollout");
    group.plan().ifPresentOrElse(this::rollout, () -> page.paragraph(impact.withoutPlan()));
    ReportWords.command(group, cluster)
        .ifPresent(command -> page.paragraph("To ask for it, run: " + text(command)));
    page.heading(2, "Who is evicted");
    page.paragraph(text(impact.evicted()));
    group.plan().flatMap(Plan::evictions).ifPresent(this::evictions);
    page.heading(2, "Rollback path");
    page.paragraph(sentence(ReportWords.rollback(group)));
  }

  static List<String> field(Change.Field field) {
    return List.of(
        code(field.path().toString())
            + field.values().map(values -> ": " + text(values)).orElse(""),
        code(field.cost().changeClass().id()),
        text(field.cost().reason()),
        text(field.cost().remedy().orElse("")));
  }

  private void rollout(Plan plan) {
    var words = new PlanWords(plan);
    if (plan.steps().isEmpty()) {
      page.paragraph("No site restarts as things stand.");
    } else {
      page.numbered(texts(words.steps().stream()));
      page.mermaid(new SiteDiagram(plan).source());
    }
    list(
        "Blocked by",
        plan.blockers().stream()
            .map(
                blocker ->
                    code(Words.id(blocker.id())) + ": " + text(BlockerWords.detail(blocker, plan)))
            .toList());
    list("Skipped sites", texts(plan.skipped().stream().map(FaultWords::of)));
    list(
        "What to expect",
        texts(Stream.concat(words.expectations().stream(), words.signals().stream())));
  }

  private static String evictedPod(Pod pod) {
    return code(pod.id().toString())
        + (pod.departure().losesEmptyDir() ? " (loses an emptyDir)" : "");
  }

  private void evictions(Evictions evictions) {
    page.bullets(evictions.pods().stream().map(ChangeRecord::evictedPod).toList());
    if (!evictions.nodes().isEmpty()) {
      page.paragraph("Tainted nodes: " + names(evictions.nodes()) + ".");
    }
    if (!evictions.budgets().isEmpty()) {
      page.paragraph(
          "Disruption budgets that the taint ignores: " + names(evictions.budgetNames()) + ".");
    }
  }

  static void gate(Markdown page, Gate gate) {
    page.heading(2, "Gate: " + ReportWords.state(gate));
    page.table(
        List.of("Condition", "State", "Detail", "Remedy"),
        gate.conditions().stream().map(ChangeRecord::condition).toList());
    page.paragraph("Change digest: " + code(gate.changeDigest()));
  }

  private static List<String> condition(Condition condition) {
    String state = Words.id(condition.answer().state());
    return List.of(
        code(Words.id(condition.id())),
        condition.isMet() ? state : "**" + state + "**",
        text(condition.detail()),
        condition.isMet() ? "" : text(condition.remedy()));
  }

  private void unchecked() {
    if (!group.unchecked().isEmpty()) {
      page.heading(2, "Not checked");
      page.bullets(
          texts(
              Stream.concat(
                  group.skips().stream().map(ReportWords::skip),
                  ReportWords.idsByReason(group).entrySet().stream()
                      .map(each -> each.getKey() + ": " + each.getValue()))));
    }
  }

  private void notice(Impact impact) {
    page.heading(2, "Notice for those affected");
    if (!group.applyable()) {
      page.paragraph("Do not send this until the manifest is corrected.");
    }
    page.quote(
        List.of(
            "**Change:** " + text(impact.subject()),
            "**Impact:** " + text(String.join(" ", impact.consequences())),
            "**Rollback path:** " + sentence(ReportWords.rollback(group)),
            "**Close-out time:** " + BLANK,
            "**Escalation:** " + BLANK));
  }

  private void list(String title, List<String> items) {
    if (!items.isEmpty()) {
      page.heading(3, title);
      page.bullets(items);
    }
  }

  /** A clause that begins with a word of brprep's own, as a sentence. */
  static String sentence(String clause) {
    return text(Character.toUpperCase(clause.charAt(0)) + clause.substring(1) + ".");
  }

  private static List<String> texts(Stream<String> texts) {
    return texts.map(Markdown::text).toList();
  }

  private static String names(List<String> names) {
    return names.stream().map(Markdown::code).collect(joining(", "));
  }
}
