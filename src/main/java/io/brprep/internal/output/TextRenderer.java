package io.brprep.internal.output;

import io.brprep.internal.assess.PlacedFinding;
import io.brprep.internal.assess.gate.Condition;
import io.brprep.internal.assess.gate.Gate;
import io.brprep.internal.assess.proposal.Grounds;
import io.brprep.internal.assess.result.Fleet;
import io.brprep.internal.assess.result.GroupResult;
import io.brprep.internal.assess.result.Report;
import io.brprep.internal.bloodraven.admission.GenerationEvidence;
import io.brprep.internal.bloodraven.change.Change;
import io.brprep.internal.bloodraven.change.Cost;
import io.brprep.internal.bloodraven.group.FaultWords;
import io.brprep.internal.bloodraven.rollout.BlockerWords;
import io.brprep.internal.bloodraven.rollout.Plan;
import io.brprep.internal.bloodraven.rollout.PlanWords;
import io.brprep.internal.bloodraven.view.ClusterOrigin;
import io.brprep.internal.core.Finding;
import io.brprep.internal.core.Severity;
import io.brprep.internal.core.Words;
import io.brprep.internal.kubernetes.apply.ApplyWords;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The default format and, with more in it, {@code wide}. Scripts depend on its lines. */
record TextRenderer(boolean wide, Presentation presentation) implements Renderer {
  private static final String INDENT = "  ";

  @Override
  public void render(Report report, Writer out) throws IOException {
    List<String> skips = report.unchecked().stream().map(ReportWords::skip).toList();
    if (report.touchesNoGroup()) {
      write(context(report), out);
      write(List.of("summary: " + ReportWords.NO_GROUP_TOUCHED), out);
    }
    if (report.hasNoGroup()) {
      write(skips, out);
      return;
    }
    String parting = "";
    for (GroupResult group :
        wide || report.fleet().isEmpty() ? report.shown() : List.<GroupResult>of()) {
      out.write(parting);
      write(lines(report, group), out);
      parting = "\n";
    }
    if (report.fleet().isPresent()) {
      out.write(parting);
      write(waves(report, report.fleet().get()), out);
    }
    if (wide) {
      write(
          report.outOfScope().stream()
              .map(other -> "out of scope: " + ReportWords.describe(other))
              .toList(),
          out);
      List<String> warnings = report.cluster().map(ClusterOrigin::warnings).orElse(List.of());
      write(warnings.stream().map(warning -> "server warning: " + warning).toList(), out);
    }
    write(CommonCauses.lines(report), out);
    write(skips, out);
    if (report.needsSummary()) {
      write(List.of("summary: " + ReportWords.summary(report)), out);
    }
  }

  private static List<String> waves(Report report, Fleet fleet) {
    List<String> lines = new ArrayList<>();
    lines.addAll(context(report));
    lines.addAll(new WaveWords(report, fleet).lines());
    fleet.gate().ifPresent(gate -> gate(gate, lines));
    return lines;
  }

  private static List<String> context(Report report) {
    List<String> lines = new ArrayList<>();
    report.cluster().ifPresent(cluster -> lines.add("context: " + cluster.context()));
    report
        .cluster()
        .flatMap(ClusterOrigin::recordedAtText)
        .ifPresent(time -> lines.add("recorded: " + time));
    return lines;
  }

  private void write(List<String> lines, Writer out) throws IOException {
    for (String line : lines) {
      out.write(Highlighter.line(line, presentation.colored()));
      out.write('\n');
    }
  }

  /** One group's lines. Nothing in them is escaped yet. */
  List<String> lines(Report report, GroupResult group) {
    List<String> lines = new ArrayList<>();
    lines.add(
        "brprep: "
            + group.id()
            + (report.isPlural() && group.source().isFile()
                ? " (" + group.source().name() + ")"
                : ""));
    lines.addAll(context(report));
    if (wide) {
      lines.addAll(presentation.scope());
    }
    if (wide) {
      lines.add("generation: " + group.generation().label() + " (" + why(group.grounds()) + ")");
    }
    if (wide) {
      group
          .outlook()
          .renewal()
          .ifPresent(renewal -> lines.add("certificate: " + renewal.describe()));
    }
    findings(group, lines);
    unchecked(group, lines);
    group.suppressed().stream()
        .filter(entry -> entry.finding().severity() == Severity.DEFECT)
        .forEach(entry -> lines.add(ReportWords.waived(entry)));
    if (wide || report.cluster().isPresent()) {
      group.apply().ifPresent(method -> lines.add("apply: " + ApplyWords.of(method)));
    }
    group.change().filter(unused -> group.compared()).ifPresent(change -> change(change, lines));
    if (wide && group.created()) {
      lines.add("create: no stored group has this namespace and name");
    }
    if (group.isUnchanged()) {
      lines.add("no change");
    }
    group
        .plan()
        .ifPresent(plan -> plan(group, plan, wide || !showsOnlyHandoff(report, group), lines));
    ReportWords.command(group, report.cluster()).ifPresent(command -> lines.add("run: " + command));
    group.gate().ifPresent(gate -> gate(gate, lines));
    lines.add("verdict: " + ReportWords.verdict(group));
    return lines;
  }

  /** The default text is the script's for the script's own call: a file, and a target image. */
  static boolean showsOnlyHandoff(Report report, GroupResult group) {
    return report.cluster().isEmpty()
        && !group.compared()
        && group.plan().filter(plan -> !plan.observed() && !plan.causes().isEmpty()).isPresent();
  }

  private static String why(Grounds grounds) {
    if (grounds instanceof Grounds.Named named) {
      return "--operator-version " + named.release().label();
    }
    if (grounds instanceof Grounds.Defined defined) {
      return "the fields of " + defined.definition();
    }
    if (!(grounds instanceof Grounds.Written written)) {
      return grounds instanceof Grounds.Stored
          ? "as the cluster stores it"
          : "as the cluster serves it";
    }
    GenerationEvidence evidence = written.evidence();
    return evidence.beta()
        ? "apiVersion v1beta1"
        : "of its names and spellings, %s are only in 1.6 and %s only in 1.8"
            .formatted(evidence.oldOnly(), evidence.newOnly());
  }

  private void findings(GroupResult group, List<String> lines) {
    group.findings().stream()
        .filter(entry -> entry.finding().severity() != Severity.ADVICE)
        .forEach(entry -> finding(entry.finding().severity().label(), group, entry, lines));
    if (wide) {
      group.findings().stream()
          .filter(entry -> entry.finding().severity() == Severity.ADVICE)
          .forEach(entry -> finding(Severity.ADVICE.label(), group, entry, lines));
      group.suppressed().forEach(entry -> finding("SUPPRESSED", group, entry, lines));
    }
  }

  private void finding(String label, GroupResult group, PlacedFinding entry, List<String> lines) {
    Finding finding = entry.finding();
    boolean showsId = presentation.onTerminal() && !wide; // wide has it on the next line
    lines.add(label + " " + finding.message() + (showsId ? " [" + finding.rule().id() + "]" : ""));
    if (wide) {
      String place =
          entry.line().isPresent()
              ? group.source().name() + ":" + entry.line().getAsInt()
              : finding.field().toString();
      lines.add(INDENT + "[" + finding.rule().id() + "] " + place + ": " + finding.remedy());
    }
    finding.next().forEach(step -> lines.add(INDENT + "next: " + step));
  }

  private void unchecked(GroupResult group, List<String> lines) {
    group.skips().forEach(skip -> lines.add(ReportWords.skip(skip)));
    if (wide) {
      ReportWords.idsByReason(group)
          .forEach((reason, ids) -> lines.add(ReportWords.notAttempted(ids, reason)));
    }
  }

  private void change(Change change, List<String> lines) {
    change.worst().ifPresent(worst -> lines.add("change: " + worst.id()));
    for (Change.Field field : change.fields()) {
      Cost cost = field.cost();
      lines.add(
          INDENT
              + field.path()
              + field.values().map(values -> " (" + values + ")").orElse("")
              + ": "
              + cost.changeClass().id()
              + "; "
              + cost.reason()
              + cost.remedy().filter(unused -> wide).map(remedy -> ". " + remedy).orElse(""));
    }
  }

  private static void plan(GroupResult group, Plan plan, boolean full, List<String> lines) {
    var words = new PlanWords(plan);
    lines.add("plan: " + words.title());
    if (full) {
      lines.add("active site now: " + words.activeSiteNow());
    }
    List<String> steps = full ? words.steps() : words.handoff();
    for (int i = 0; i < steps.size(); i++) {
      lines.add((i + 1) + ". " + steps.get(i));
    }
    plan.skipped().forEach(skipped -> lines.add("skipped: " + FaultWords.of(skipped)));
    plan.blockers()
        .forEach(
            blocker ->
                lines.add(
                    "blocked: "
                        + Words.id(blocker.id())
                        + ": "
                        + BlockerWords.detail(blocker, plan)));
    plan.activeSiteAfter().ifPresent(site -> lines.add("active site after this rollout: " + site));
    words.signals().forEach(signal -> lines.add("expect: " + signal));
    if (full || !plan.blockers().isEmpty()) {
      words.expectations().forEach(expectation -> lines.add("expect: " + expectation));
      lines.add("expect: rollback: " + ReportWords.rollback(group));
    }
  }

  private static void gate(Gate gate, List<String> lines) {
    lines.add("gate: " + ReportWords.state(gate));
    for (Condition condition : gate.conditions()) {
      boolean first = gate.firstUnmet().equals(Optional.of(condition));
      lines.add(
          INDENT
              + Words.id(condition.id())
              + ": "
              + Words.id(condition.answer().state())
              + "; "
              + condition.detail()
              + (first ? ". " + condition.remedy() : ""));
    }
  }
}
