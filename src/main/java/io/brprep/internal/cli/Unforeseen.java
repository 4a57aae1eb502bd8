package io.brprep.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import io.brprep.internal.assess.result.Report;
import io.brprep.internal.output.Printable;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;

/**
 * A failure that nobody foresaw. Left to Java, it would print a stack trace and exit with 1, which
 * means REJECT; on another thread, it could leave the run waiting for ever.
 */
final class Unforeseen {
  private Unforeseen() {}

  /** From now on, a failure that ends any thread ends the process, with a message and exit 2. */
  static void endsTheProcess() {
    Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> abort(failure));
  }

  static String describe(Throwable failure) {
    Throwable cause = Throwables.getRootCause(failure);
    if (cause instanceof OutOfMemoryError) {
      return "out of memory; split the input";
    }
    // A native program throws a bare Error when it first needs its working folder.
    if (String.valueOf(cause.getMessage()).contains("Could not determine current working dir")) {
      return "the working folder no longer exists; change to another";
    }
    return "internal error, please report it: " + cause;
  }

  /** Relies on as little as it can: memory may have run out, and an orderly exit could fail too. */
  private static synchronized void abort(Throwable failure) {
    try {
      String line = "brprep: " + Printable.of(describe(failure)) + "\n";
      new FileOutputStream(FileDescriptor.err).write(line.getBytes(UTF_8));
    } catch (IOException nobodyListens) {
      // The exit code is all that is left to say.
    } finally {
      Runtime.getRuntime().halt(Report.Outcome.UNUSABLE.exitCode());
    }
  }
}
