package io.brprep.internal.cli.command;

import io.brprep.internal.output.Printable;
import java.io.PrintWriter;
import java.util.function.Consumer;

/** One line on standard error that is overwritten as a run goes on, and only on a terminal. */
public final class Progress implements Consumer<String> {
  private static final String ERASE_LINE = "\r\033[K";

  private final PrintWriter err;
  private final boolean watched;
  private boolean shown;

  public Progress(ProcessContext process) {
    this.err = new PrintWriter(process.err());
    this.watched = process.errIsTerminal();
  }

  @Override
  public synchronized void accept(String step) {
    if (watched) {
      err.append(ERASE_LINE).append(step).flush();
      shown = true;
    }
  }

  /** Writes a line that stays, on a terminal or not. */
  synchronized void log(String line) {
    err.append(shown ? ERASE_LINE : "").append("brprep: " + Printable.of(line) + "\n").flush();
    shown = false;
  }

  /** Clears the terminal's line for the report. */
  public synchronized void erase() {
    if (shown) {
      err.append(ERASE_LINE).flush();
      shown = false;
    }
  }
}
