package io.brprep.internal.cli.command;

import io.brprep.internal.output.Highlighter;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;

/**
 * All that the program takes from the process around it.
 *
 * @param directory what relative paths are relative to
 * @param outIsTerminal whether somebody is watching standard output
 * @param errIsTerminal whether somebody is watching standard error
 */
public record ProcessContext(
    InputStream in,
    Writer out,
    Writer err,
    Map<String, String> environment,
    Path directory,
    Clock clock,
    boolean outIsTerminal,
    boolean errIsTerminal) {

  /** Writes a line on standard error. If that fails, there is nowhere left to say so. */
  public void say(String message, boolean colored) {
    new PrintWriter(err)
        .append(Highlighter.line("brprep: " + message, colored))
        .append('\n')
        .flush();
  }
}
