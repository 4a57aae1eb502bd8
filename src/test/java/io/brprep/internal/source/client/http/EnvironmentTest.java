package io.brprep.internal.source.client.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EnvironmentTest {
  @Test
  void onWindowsTheHomeIsTheFirstWithAKubeconfigOrElseTheFirstThatExists(@TempDir Path root)
      throws IOException {
    var environment =
        new Environment(
            Map.of(
                "HOME",
                root + "/home",
                "HOMEDRIVE",
                root.toString(),
                "HOMEPATH",
                "/drive",
                "USERPROFILE",
                root + "/profile"));

    for (String folder : new String[] {"drive", "profile", "home"}) {
      Files.createDirectories(root.resolve(folder + "/.kube"));
      assertThat(environment.windowsHome()).contains(root + "/" + folder);
    }
    for (String folder : new String[] {"profile", "drive", "home"}) {
      Files.createFile(root.resolve(folder + "/.kube/config"));
      assertThat(environment.windowsHome()).contains(root + "/" + folder);
    }
  }
}
