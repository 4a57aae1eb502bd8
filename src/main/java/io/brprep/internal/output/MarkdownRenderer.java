package io.brprep.internal.output;

import static io.brprep.internal.output.Markdown.code;
import static io.brprep.internal.output.Markdown.text;

import io.brprep.internal.assess.result.GroupResult;
import io.brprep.internal.assess.result.Report;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** {@code -o markdown}: a change record for each group, after what concerns the whole run. */
final class MarkdownRenderer implements Renderer {
  @Override
  public void render(Report report, Writer out) throws IOException {
    String parting = "";
    if (report.needsSummary() || report.groups().isEmpty()) {
      out.write(overview(report).toString());
      parting = "\n";
    }
    for (GroupResult group : report.shown()) {
      out.write(parting + ChangeRecord.of(group, report.cluster()));
      parting = "\n";
    }
  }

  private static Markdown overview(Report report) {
    var page = new Markdown();
    page.heading(1, "Summary");
    page.paragraph(ReportWords.summary(report) + ".");
    if (!report.errors().isEmpty()) {
      page.paragraph(
          report.groups().isEmpty()
              ? "**Nothing was checked.**"
              : "**This report is incomplete.** It says nothing of these inputs:");
      page.bullets(report.errors().stream().map(error -> text(error.message())).toList());
    }
    if (!report.shown().isEmpty()) {
      page.table(
          List.of("Group", "Source", "Verdict", "Change"),
          report.shown().stream().map(MarkdownRenderer::row).toList());
    }
    if (!report.unchecked().isEmpty()) {
      page.heading(2, "Not checked");
      page.bullets(report.unchecked().stream().map(skip -> text(ReportWords.skip(skip))).toList());
    }
    if (!report.outOfScope().isEmpty()) {
      page.heading(2, "Out of scope");
      page.bullets(
          report.outOfScope().stream().map(other -> text(ReportWords.describe(other))).toList());
    }
    return page;
  }

  private static List<String> row(GroupResult group) {
    return List.of(
        text(group.id().toString()),
        code(group.source().name()),
        ReportWords.verdict(group),
        ChangeRecord.changeClass(group));
  }
}
