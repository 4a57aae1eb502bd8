package io.brprep.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.brprep.internal.cli.command.ProcessContext;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;

/** The process: its streams, its environment and its exit. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    Unforeseen.endsTheProcess();
    var process =
        new ProcessContext(
            System.in,
            utf8(FileDescriptor.out),
            utf8(FileDescriptor.err),
            System.getenv(),
            Path.of(""),
            Clock.systemUTC(),
            isTerminal(1),
            isTerminal(2));
    System.exit(new Program(process).run(List.of(arguments)));
  }

  /** Not System.out, whose encoding follows the locale and which hides a failed write. */
  private static Writer utf8(FileDescriptor stream) {
    return new BufferedWriter(new OutputStreamWriter(new FileOutputStream(stream), UTF_8));
  }

  /** Java can ask this only of standard input and output together; Linux tells it exactly. */
  @SuppressWarnings("SystemConsoleNull") // null without a terminal on 17 and 25, which we run on
  private static boolean isTerminal(int descriptor) {
    try {
      String device = Files.readSymbolicLink(Path.of("/proc/self/fd/" + descriptor)).toString();
      return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty");
    } catch (IOException notLinux) {
      return System.console() != null;
    }
  }
}
