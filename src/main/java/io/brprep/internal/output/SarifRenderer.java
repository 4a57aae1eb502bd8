package io.brprep.internal.output;

import com.google.common.escape.Escaper;
import com.google.common.net.PercentEscaper;
import io.brprep.internal.assess.PlacedFinding;
import io.brprep.internal.assess.result.Fleet;
import io.brprep.internal.assess.result.GroupResult;
import io.brprep.internal.assess.result.Report;
import io.brprep.internal.core.Finding;
import io.brprep.internal.core.Rule;
import io.brprep.internal.core.Severity;
import io.brprep.internal.core.Unchecked;
import io.brprep.internal.core.Version;
import io.brprep.internal.document.Position;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * {@code -o sarif}, version 2.1.0. Findings are results; what kept brprep from looking is among the
 * invocation's notifications.
 */
final class SarifRenderer implements Renderer {
  private static final String SCHEMA =
      "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
  private static final Pattern HERE = Pattern.compile("^(?:\\./+)++");
  private static final Pattern ROOT = Pattern.compile("^(?:/+|(?=[A-Za-z]:/))");

  private record Result(GroupResult group, PlacedFinding entry, boolean suppressed) {}

  private record Notification(String level, String message) {}

  @Override
  public void render(Report report, Writer out) throws IOException {
    Json.write(
        report,
        (run, json) ->
            json.text("$schema", SCHEMA)
                .text("version", "2.1.0")
                .objects("runs", List.of(run), SarifRenderer::run),
        out);
  }

  private static void run(Report report, Json json) throws IOException {
    List<Result> results = report.groups().stream().flatMap(SarifRenderer::results).toList();
    List<Rule> rules =
        results.stream()
            .map(result -> result.entry().finding().rule())
            .distinct()
            .sorted()
            .toList();
    json.object(
            "tool",
            tool ->
                tool.object(
                    "driver",
                    driver ->
                        driver
                            .text("name", "brprep")
                            .text("version", Version.NUMBER)
                            .objects("rules", rules, SarifRenderer::rule)))
        .objects("invocations", List.of(report), SarifRenderer::invocation)
        .text("columnKind", "utf16CodeUnits")
        .objects("results", results, SarifRenderer::result);
  }

  private static Stream<Result> results(GroupResult group) {
    return Stream.concat(
        group.findings().stream().map(entry -> new Result(group, entry, false)),
        group.suppressed().stream().map(entry -> new Result(group, entry, true)));
  }

  private static void rule(Rule rule, Json json) throws IOException {
    json.text("id", rule.id())
        .object("shortDescription", message(rule.reason()))
        .object("fullDescription", message(rule.reason()))
        .object("help", message(rule.remedy()))
        .object("defaultConfiguration", out -> out.text("level", level(rule.severity())));
  }

  private static void invocation(Report report, Json json) throws IOException {
    List<Notification> notifications = new ArrayList<>();
    report.errors().forEach(error -> notifications.add(new Notification("error", error.message())));
    report.groups().forEach(group -> notifications.addAll(notifications(group)));
    for (Unchecked skip : report.unchecked()) {
      notifications.add(new Notification("warning", ReportWords.skip(skip)));
    }
    report
        .fleet()
        .flatMap(Fleet::gate)
        .ifPresent(
            gate ->
                notifications.add(
                    new Notification(
                        gate.isOpen() ? "note" : "warning",
                        "wave 1: gate " + ReportWords.state(gate))));
    json.flag("executionSuccessful", report.errors().isEmpty())
        .objects(
            "toolExecutionNotifications",
            notifications,
            (each, out) ->
                out.text("level", each.level()).object("message", message(each.message())));
  }

  private static List<Notification> notifications(GroupResult group) {
    String about = group.id() + ": ";
    List<Notification> all = new ArrayList<>();
    group
        .skips()
        .forEach(skip -> all.add(new Notification("warning", about + ReportWords.skip(skip))));
    group
        .gate()
        .ifPresent(
            gate ->
                all.add(
                    new Notification(
                        gate.isOpen() ? "note" : "warning",
                        about + "gate " + ReportWords.state(gate))));
    ReportWords.idsByReason(group)
        .forEach(
            (reason, ids) ->
                all.add(new Notification("note", about + ReportWords.notAttempted(ids, reason))));
    return all;
  }

  private static void result(Result result, Json json) throws IOException {
    Finding finding = result.entry().finding();
    String stop = finding.message().endsWith("?") ? " " : ". ";
    json.text("ruleId", finding.rule().id())
        .text("level", level(finding.severity()))
        .object("message", message(finding.message() + stop + finding.remedy()))
        .objects("locations", List.of(result), SarifRenderer::location)
        .objects(
            "suppressions",
            result.suppressed()
                ? List.of("--ignore, --new-only, or the annotation brprep/ignore")
                : List.<String>of(),
            (why, out) -> out.text("kind", "external").text("justification", why));
  }

  private static void location(Result result, Json json) throws IOException {
    GroupResult group = result.group();
    Optional<Position> position = result.entry().position();
    String field = result.entry().finding().field().toString();
    json.object(
            "physicalLocation",
            place -> {
              place.object("artifactLocation", artifact -> artifact.text("uri", uri(group)));
              if (position.isPresent()) {
                place.object("region", region(position.get()));
              }
            })
        .objects(
            "logicalLocations",
            List.of(group.id() + (field.isEmpty() ? "" : "/" + field)),
            (name, out) -> out.text("fullyQualifiedName", name));
  }

  private static Json.Body region(Position start) {
    return json ->
        json.number("startLine", OptionalInt.of(start.line()))
            .number("startColumn", OptionalInt.of(start.column()));
  }

  /** Code scanning refuses a result without a file, so what is no file gets a name like one. */
  private static String uri(GroupResult group) {
    Escaper percent = new PercentEscaper("-._~/", false);
    if (!group.source().isFile()) {
      return percent.escape("cluster/" + group.id());
    }
    String path = group.source().name().replace(File.separatorChar, '/');
    if (path.equals("-")) {
      return "stdin";
    }
    return ROOT.matcher(path).find()
        ? "file:///" + percent.escape(ROOT.matcher(path).replaceFirst(""))
        : percent.escape(HERE.matcher(path).replaceFirst(""));
  }

  /** In a message braces are placeholders unless doubled, and {@code [a](b)} is a link. */
  private static Json.Body message(String text) {
    return json ->
        json.text(
            "text", Printable.of(text).replace("{", "{{").replace("}", "}}").replace("](", "] ("));
  }

  private static String level(Severity severity) {
    return switch (severity) {
      case REJECT -> "error";
      case DEFECT, RISK -> "warning";
      case ADVICE -> "note";
    };
  }
}
