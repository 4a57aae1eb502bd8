package io.brprep.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.cli.Main;
import io.brprep.internal.cli.Program;
import io.brprep.internal.cli.command.ProcessContext;
import io.brprep.internal.document.Documents;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/**
 * Runs brprep as a user would: in this JVM or, if the property {@value #PROGRAM} names an
 * executable, as that. It sees only the environment given here, so never a developer's kubeconfig.
 */
public record Command(Path directory, Map<String, String> environment, String input) {
  public static final String PROGRAM = "brprep.program";

  /** What a run left behind. */
  public record Result(int exitCode, String out, String err) {
    public List<String> lines() {
      return out.lines().toList();
    }

    public JsonNode json() {
      return Documents.parse(out).get(0).root();
    }
  }

  public static Command in(Path directory) {
    return new Command(directory, Map.of(), "");
  }

  /** The native program, if the tests are asked to run that. */
  public static Optional<Path> executable() {
    return Optional.of(System.getProperty(PROGRAM, ""))
        .filter(path -> !path.isEmpty())
        .map(path -> Path.of(path).toAbsolutePath());
  }

  public Command withEnvironment(Map<String, String> variables) {
    return new Command(directory, variables, input);
  }

  public Command withInput(Object text) {
    return new Command(directory, environment, text.toString());
  }

  /** Saves a file below the directory, and returns its name. */
  public String save(String name, Object text) {
    try {
      Files.createDirectories(directory.resolve(name).getParent());
      Files.writeString(directory.resolve(name), text.toString());
      return name;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Result run(String... arguments) {
    return run(List.of(arguments));
  }

  public Result run(List<String> arguments) {
    return executable()
        .map(program -> asProcess(program, arguments))
        .orElseGet(() -> inThisJvm(arguments, false));
  }

  /** As if a person were watching both streams. Always in this JVM, since Java has no pty. */
  public Result onTerminal(String... arguments) {
    return inThisJvm(List.of(arguments), true);
  }

  /** Starts it as a process of its own, with both streams as one, for a test that signals it. */
  public Process start(List<String> arguments) throws IOException {
    List<String> program =
        executable().map(path -> List.of(path.toString())).orElseGet(() -> java(Main.class));
    return process(program, arguments).redirectErrorStream(true).start();
  }

  /** The words that run a class of the tests' class path in a new JVM. */
  public static List<String> java(Class<?> main, String... options) {
    return Stream.of(
            Stream.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()),
            Stream.of(options),
            Stream.of(
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()))
        .flatMap(words -> words)
        .toList();
  }

  private ProcessBuilder process(List<String> program, List<String> arguments) {
    var builder =
        new ProcessBuilder(Stream.concat(program.stream(), arguments.stream()).toList())
            .directory(directory.toAbsolutePath().toFile());
    builder.environment().clear();
    builder.environment().putAll(environment);
    return builder;
  }

  private Result inThisJvm(List<String> arguments, boolean terminal) {
    var out = new StringWriter();
    var err = new StringWriter();
    var in = new ByteArrayInputStream(input.getBytes(UTF_8));
    int exitCode =
        new Program(
                new ProcessContext(
                    in, out, err, environment, directory, Clock.systemUTC(), terminal, terminal))
            .run(arguments);
    return new Result(exitCode, out.toString(), err.toString());
  }

  private Result asProcess(Path program, List<String> arguments) {
    try {
      Path streams = Files.createTempDirectory("brprep-streams");
      var builder =
          process(List.of(program.toString()), arguments)
              .redirectInput(Files.writeString(streams.resolve("in"), input).toFile())
              .redirectOutput(streams.resolve("out").toFile())
              .redirectError(streams.resolve("err").toFile());
      int exitCode = builder.start().onExit().join().exitValue();
      var result =
          new Result(
              exitCode,
              Files.readString(streams.resolve("out")),
              Files.readString(streams.resolve("err")));
      PathUtils.deleteDirectory(streams);
      return result;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
