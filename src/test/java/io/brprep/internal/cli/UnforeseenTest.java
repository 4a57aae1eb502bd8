package io.brprep.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.brprep.testing.Command;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each case is a process of its own, since the failure ends it. */
class UnforeseenTest {
  /** Runs the program on a standard input that fails as its argument says. */
  static final class Failing {
    private Failing() {}

    public static void main(String[] arguments) {
      System.setIn(
          new InputStream() {
            @Override
            public int read() {
              return fail(arguments[0]);
            }

            @Override
            public int read(byte[] buffer, int offset, int length) {
              return read();
            }
          });
      Main.main(new String[] {"-"});
    }

    private static int fail(String how) {
      return switch (how) {
        case "error" -> throw new AssertionError("odd");
        case "memory" -> CompletableFuture.supplyAsync(() -> new long[1 << 28]).join().length;
        default -> {
          new Thread(() -> fail("error")).start();
          yield new CompletableFuture<Integer>().join();
        }
      };
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          error          | brprep: internal error, please report it: java.lang.AssertionError: odd
          another thread | brprep: internal error, please report it: java.lang.AssertionError: odd
          memory         | brprep: out of memory; split the input
          """)
  void endsWithOneLineAndExitCode2(String how, String message) throws IOException {
    Process process =
        new ProcessBuilder(
                Stream.concat(Command.java(Failing.class, "-Xmx64m").stream(), Stream.of(how))
                    .toList())
            .start();

    assertThat(new String(process.getErrorStream().readAllBytes(), UTF_8))
        .endsWith(message + "\n")
        .doesNotContain("\tat ");
    assertThat(process.onExit().join().exitValue()).isEqualTo(2);
  }
}
