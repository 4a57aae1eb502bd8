package io.brprep.internal.source.client.login;

import io.brprep.internal.source.client.http.Environment;
import java.io.File;
import java.io.IOException;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds programs, and tells whether they could prompt the user. */
final class Programs {
  private Programs() {}

  static boolean isPath(String command) {
    return command.contains("/") || command.contains(File.separator);
  }

  /**
   * Looks a bare name up on the given PATH. Windows adds a suffix from PATHEXT. As in kubectl, a
   * relative entry does not count, since it would run a file of whatever checkout the user is in.
   */
  static Optional<String> find(String command, Environment environment) {
    Stream<File> candidates =
        isPath(command)
            ? Stream.of(new File(command))
            : environment.list("PATH").stream()
                .map(folder -> new File(folder, command))
                .filter(File::isAbsolute);
    return firstExecutable(
        candidates.flatMap(
            file ->
                Stream.concat(environment.list("PATHEXT").stream(), Stream.of(""))
                    .map(suffix -> new File(file + suffix))));
  }

  /** Java can only tell whether input and output both are a terminal, so test(1) is asked. */
  @SuppressWarnings("SystemConsoleNull") // JDKs 22 to 24 alone have a console without a terminal.
  static boolean inputIsTerminal() {
    Optional<String> test = firstExecutable(Stream.of("/usr/bin/test", "/bin/test").map(File::new));
    if (test.isEmpty()) {
      return System.console() != null;
    }
    try {
      return new ProcessBuilder(test.get(), "-t", "0")
              .inheritIO()
              .start()
              .onExit()
              .join()
              .exitValue()
          == 0;
    } catch (IOException cannotTell) {
      return false;
    }
  }

  private static Optional<String> firstExecutable(Stream<File> files) {
    return files.filter(file -> file.isFile() && file.canExecute()).map(File::getPath).findFirst();
  }
}
