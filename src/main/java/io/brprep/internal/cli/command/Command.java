package io.brprep.internal.cli.command;

import java.io.IOException;

/** What one mode does with a call. */
public interface Command {
  /** Returns the exit code. */
  int run() throws IOException;
}
