package io.brprep.internal.source.client.login;

import static org.assertj.core.api.Assertions.assertThat;

import io.brprep.internal.source.client.http.Environment;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProgramsTest {
  @Test
  void aRelativeEntryOfThePathDoesNotCount(@TempDir Path folder) throws IOException {
    Path login = Files.createFile(folder.resolve("login"));
    assertThat(login.toFile().setExecutable(true)).isTrue();
    Path relative = Path.of("").toAbsolutePath().relativize(folder);
    assertThat(relative.resolve("login")).isExecutable();

    assertThat(Programs.find("login", withPath(relative.toString()))).isEmpty();
    assertThat(Programs.find("login", withPath(relative + File.pathSeparator + folder)))
        .contains(login.toString());
  }

  private static Environment withPath(String path) {
    return new Environment(Map.of("PATH", path));
  }
}
