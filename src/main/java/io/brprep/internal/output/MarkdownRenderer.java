package io.brprep.internal.output;

import io.brprep.internal.assess.result.Report;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;

/** {@code -o markdown}: the change record of one group, or one record for many. */
record MarkdownRenderer(Presentation presentation) implements Renderer {
  @Override
  public void render(Report report, Writer out) throws IOException {
    if (report.shown().size() > 1 || report.fleet().isPresent()) {
      out.write(FleetRecord.of(report, presentation));
      return;
    }
    List<String> pages = new ArrayList<>();
    if (report.needsSummary() || report.groups().isEmpty() || !report.unchecked().isEmpty()) {
      pages.add(FleetRecord.summaryOf(report, presentation));
    }
    report
        .shown()
        .forEach(
            group -> pages.add(ChangeRecord.of(group, report.cluster(), presentation).toString()));
    out.write(String.join("\n", pages));
  }
}
