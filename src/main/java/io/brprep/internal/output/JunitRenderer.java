package io.brprep.internal.output;

import static java.util.stream.Collectors.joining;

import com.google.common.xml.XmlEscapers;
import io.brprep.internal.assess.PlacedFinding;
import io.brprep.internal.assess.result.FailThreshold;
import io.brprep.internal.assess.result.GroupResult;
import io.brprep.internal.assess.result.Objection;
import io.brprep.internal.assess.result.Report;
import io.brprep.internal.core.Severity;
import io.brprep.internal.core.Unchecked;
import io.brprep.internal.core.Words;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.stream.Stream;

/**
 * {@code -o junit}: a test case for each group, and an errored one for each input that gave no
 * verdict. A REJECT fails a case, and so does a threshold that it misses. Otherwise a SKIP marks it
 * skipped, since unknown is no pass. A SKIP that belongs to no group is a case of its own.
 */
record JunitRenderer(List<FailThreshold> thresholds) implements Renderer {
  @Override
  public void render(Report report, Writer out) throws IOException {
    int ownSkips = report.unchecked().size();
    long ownFailed = report.unchecked().stream().filter(this::isFailed).count();
    List<Objection> ofFleet = Objection.ofFleet(report, thresholds);
    long failed =
        (ofFleet.isEmpty() ? 0 : 1)
            + report.groups().stream().filter(this::isFailed).count()
            + ownFailed;
    long skipped = report.groups().stream().filter(this::isSkipped).count() + ownSkips - ownFailed;
    String totals =
        attribute("name", "brprep")
            + attribute(
                "tests",
                report.groups().size()
                    + (report.fleet().isPresent() ? 1 : 0)
                    + ownSkips
                    + report.errors().size())
            + attribute("failures", failed)
            + attribute("errors", report.errors().size());
    out.write("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    out.write("<testsuites" + totals + ">\n");
    out.write("  <testsuite" + totals + attribute("skipped", skipped) + ">\n");
    for (GroupResult group : report.groups()) {
      out.write(
          testCase(
              group.source().name(),
              group.id().toString(),
              outcome(group) + output(report, group)));
    }
    if (report.fleet().isPresent()) {
      out.write(testCase("cluster", "waves", failure(ofFleet)));
    }
    for (Unchecked skip : report.unchecked()) {
      String line = ReportWords.skip(skip);
      out.write(
          testCase(
              skip.id(),
              skip.reason(),
              element(
                  isFailed(skip) ? "failure" : "skipped",
                  attribute("message", line),
                  Stream.of(line))));
    }
    for (Report.Failure error : report.errors()) {
      out.write(
          testCase(
              error.source(),
              "input",
              element("error", attribute("message", error.message()), Stream.of(error.message()))));
    }
    out.write("  </testsuite>\n</testsuites>\n");
  }

  private boolean isFailed(GroupResult group) {
    return !group.applyable() || !Objection.missedThresholds(group, thresholds).isEmpty();
  }

  private boolean isFailed(Unchecked skip) {
    return FailThreshold.anyMissedBy(skip, thresholds);
  }

  private boolean isSkipped(GroupResult group) {
    return !isFailed(group) && !group.skips().isEmpty();
  }

  private String outcome(GroupResult group) {
    String message = attribute("message", ReportWords.verdict(group));
    if (isSkipped(group)) {
      return element("skipped", message, group.skips().stream().map(ReportWords::skip));
    }
    if (group.applyable()) {
      return failure(Objection.missedThresholds(group, thresholds));
    }
    return element(
        "failure",
        message,
        group.findings().stream()
            .map(PlacedFinding::finding)
            .filter(finding -> finding.severity() == Severity.REJECT)
            .map(finding -> finding.severity().label() + " " + finding.message()));
  }

  private static String failure(List<Objection> missed) {
    if (missed.isEmpty()) {
      return "";
    }
    return element(
        "failure",
        attribute("message", NoGo.of(missed)),
        missed.stream().map(each -> Words.id(each.kind()) + ": " + each.id()));
  }

  private static String output(Report report, GroupResult group) {
    return element(
        "system-out", "", new TextRenderer(true, Presentation.PLAIN).lines(report, group).stream());
  }

  private static String testCase(String source, String name, String children) {
    return "    <testcase"
        + attribute("classname", source)
        + attribute("name", name)
        + ">\n"
        + children
        + "    </testcase>\n";
  }

  private static String element(String name, String attributes, Stream<String> lines) {
    String content = lines.map(Printable::of).collect(joining("\n"));
    return "      <%s%s>%s</%s>\n"
        .formatted(name, attributes, XmlEscapers.xmlContentEscaper().escape(content), name);
  }

  private static String attribute(String name, long value) {
    return attribute(name, Long.toString(value));
  }

  private static String attribute(String name, String value) {
    return " " + name + "=\"" + XmlEscapers.xmlAttributeEscaper().escape(Printable.of(value)) + '"';
  }
}
