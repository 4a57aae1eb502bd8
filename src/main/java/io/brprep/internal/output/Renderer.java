package io.brprep.internal.output;

import io.brprep.internal.assess.result.Report;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;

/** Writes a report in one format. */
@FunctionalInterface
public interface Renderer {
  void render(Report report, Writer out) throws IOException;

  default String toText(Report report) {
    var out = new StringWriter();
    try {
      render(report, out);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return out.toString();
  }
}
