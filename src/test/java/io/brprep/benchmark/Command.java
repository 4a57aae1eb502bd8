package io.brprep.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** A command line, and the number of groups that it must find applyable: none, for another tool. */
record Command(List<String> words, int verdicts) {
  static final String WAVES = "--waves";

  private static final int MEMORY_RUNS = 3;
  private static final String GATE = "--gate";
  private static final int GATE_CLOSED = 3;

  static Command of(Object... words) {
    return new Command(Stream.of(words).map(Object::toString).toList(), 0);
  }

  static Optional<Path> onPath(String name) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .map(folder -> Path.of(folder, name))
        .filter(Files::isExecutable)
        .findFirst();
  }

  Command judging(int groups) {
    return new Command(words, groups);
  }

  /** The same call with a gate, which stays closed for want of evidence. */
  Command gated() {
    return new Command(Stream.concat(words.stream(), Stream.of(GATE)).toList(), verdicts);
  }

  /** Warms the caches, and makes sure that what will be timed is the whole work. */
  void rehearse() throws IOException {
    Process process = new ProcessBuilder(words).redirectErrorStream(true).start();
    List<String> lines = process.inputReader(UTF_8).lines().toList();
    int status = process.onExit().join().exitValue();
    long found = lines.stream().filter(line -> line.startsWith("verdict: APPLYABLE")).count();
    long skipped = lines.stream().filter(line -> line.startsWith("SKIP ")).count();
    boolean placed =
        !words.contains(GATE)
            || lines.stream().anyMatch(line -> line.contains("there is room for"));
    boolean noneHeld = lines.stream().noneMatch(line -> line.startsWith("held: "));
    if (status != expectedStatus() || found != verdicts || skipped > 0 || !placed || !noneHeld) {
      throw new IllegalStateException(
          "%s exited with %d, gave %d of %d verdicts and skipped %d checks:\n%s"
              .formatted(
                  words,
                  status,
                  found,
                  verdicts,
                  skipped,
                  String.join("\n", lines.stream().limit(20).toList())));
    }
  }

  long nanoseconds() throws IOException {
    var builder =
        new ProcessBuilder(words).redirectOutput(Redirect.DISCARD).redirectError(Redirect.DISCARD);
    long start = System.nanoTime();
    int status = waitFor(builder.start());
    long elapsed = System.nanoTime() - start;
    if (status != expectedStatus()) {
      throw new IllegalStateException(words + " exited with " + status);
    }
    return elapsed;
  }

  /** The largest resident set of a few runs, if GNU time is installed. */
  OptionalLong peakBytes() throws IOException {
    Optional<Path> time = onPath("gtime").or(() -> onPath("time"));
    if (time.isEmpty()) {
      return OptionalLong.empty();
    }
    Path kibibytes = Files.createTempFile("brprep-memory-", ".txt");
    try {
      Command prefix = of(time.get(), "-q", "-f", "%M", "-o", kibibytes);
      var measured =
          new Command(Stream.concat(prefix.words.stream(), words.stream()).toList(), verdicts);
      long peak = 0;
      for (int i = 0; i < MEMORY_RUNS; i++) {
        measured.rehearse();
        peak = Math.max(peak, Long.parseLong(Files.readString(kibibytes).strip()) * 1024);
      }
      return OptionalLong.of(peak);
    } finally {
      Files.delete(kibibytes);
    }
  }

  private int expectedStatus() {
    return words.contains(GATE) ? GATE_CLOSED : 0;
  }

  /** Not onExit(), which may start a thread and so add to the time. */
  private static int waitFor(Process process) {
    try {
      return process.waitFor();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }
}
