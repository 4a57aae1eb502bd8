package io.brprep.internal.source.files;

import com.google.common.base.Splitter;
import io.brprep.internal.core.Shell;
import io.brprep.internal.core.UnusableException;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Runs {@code kubectl kustomize}, without a shell.
 *
 * @param directory what a relative path is relative to
 * @param errIsTerminal whether kustomize may write to standard error, which could else be a log
 */
public record Kustomize(Path directory, Map<String, String> environment, boolean errIsTerminal) {
  /** What kustomize prints for a folder. It runs when the input is read. */
  public Input render(String folder) {
    return new Input(folder, Input.Origin.RENDERED, () -> run(folder));
  }

  private String run(String folder) {
    var builder =
        new ProcessBuilder(kubectl(), "kustomize", "--", folder)
            .directory(directory.toAbsolutePath().toFile())
            .redirectError(errIsTerminal ? Redirect.INHERIT : Redirect.DISCARD);
    builder.environment().clear();
    builder.environment().putAll(environment);
    try {
      return outputOf(builder.start(), folder);
    } catch (IOException e) {
      throw new UnusableException("cannot run kubectl kustomize: " + e.getMessage(), e);
    }
  }

  private static String outputOf(Process kubectl, String folder) throws IOException {
    try {
      kubectl.getOutputStream().close();
      String output = Texts.read(kubectl.getInputStream());
      int exitCode = kubectl.onExit().join().exitValue();
      if (exitCode != 0) {
        throw new UnusableException(
            ("kubectl kustomize failed with exit code %s. Its message may quote a Secret, so it"
                    + " goes to a terminal only; to see it, run: kubectl kustomize %s")
                .formatted(exitCode, Shell.path(folder)));
      }
      return output;
    } finally {
      kubectl.destroy();
    }
  }

  /**
   * Only the absolute folders of PATH are searched. The working folder, where Windows would look
   * first, may be somebody's pull request.
   */
  private String kubectl() {
    return environment.entrySet().stream()
        .filter(variable -> variable.getKey().equals("PATH") || variable.getKey().equals("Path"))
        .flatMap(path -> Splitter.on(File.pathSeparatorChar).splitToStream(path.getValue()))
        .flatMap(folder -> Stream.of(new File(folder, "kubectl"), new File(folder, "kubectl.exe")))
        .filter(file -> file.isAbsolute() && file.isFile() && file.canExecute())
        .map(File::getPath)
        .findFirst()
        .orElseThrow(() -> new UnusableException("-k runs kubectl, which is not on PATH"));
  }
}
