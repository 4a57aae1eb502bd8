package io.brprep.internal.output;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Files that hold what the program gives today. A flag rewrites them; a person reads the diff. */
final class Golden {
  static final boolean REWRITE = Boolean.getBoolean("golden.rewrite");

  private Golden() {}

  static void check(Path file, String actual) throws IOException {
    if (REWRITE) {
      Files.createDirectories(file.getParent());
      Files.writeString(file, actual);
    }
    String advice = "%s (if the change is meant, run the tests with -Dgolden.rewrite)";
    assertThat(file).as(advice, file).exists();
    assertThat(actual).as(advice, file).isEqualTo(Files.readString(file));
  }
}
