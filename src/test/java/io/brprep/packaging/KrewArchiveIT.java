package io.brprep.packaging;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfEnvironmentVariable;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.yaml.snakeyaml.Yaml;

/** Holds target/krew to the rules that krew applies on installing, and to those that it omits. */
class KrewArchiveIT {
  private static final Path FOLDER = Path.of("target/krew");

  @TempDir Path temp;
  private JsonNode manifest;
  private JsonNode platform;
  private Path archive;

  @BeforeEach
  void readTheManifest() throws IOException {
    manifest = read(FOLDER);
    platform = manifest.at("/spec/platforms/0");
    archive = archiveOf(platform, FOLDER);
  }

  @Test
  void theManifestIsValid() {
    assertThat(manifest.path("apiVersion").asText())
        .isEqualTo("krew.googlecontainertools.github.com/v1alpha2");
    assertThat(manifest.path("kind").asText()).isEqualTo("Plugin");
    assertThat(manifest.at("/metadata/name").asText()).isEqualTo("brprep");
    assertThat(manifest.at("/spec/version").asText()).matches("v\\d+\\.\\d+\\.\\d+(-[\\w.-]+)?");
    assertThat(manifest.at("/spec/shortDescription").asText()).matches(".+");
    assertThat(manifest.toString()).doesNotContain("${");
    assertThat(manifest.at("/spec/platforms")).hasSize(1);
    assertThat(platform.at("/selector/matchLabels").fieldNames())
        .toIterable()
        .containsExactly("os", "arch");
    assertThat(archive).hasDigest("SHA-256", platform.path("sha256").asText());
  }

  @Test
  void theArchiveHoldsPlainFilesWithTheirExecuteBits() throws IOException {
    Map<String, String> modes = new HashMap<>();
    try (var tar = new TarArchiveInputStream(new GZIPInputStream(Files.newInputStream(archive)))) {
      for (TarArchiveEntry file = tar.getNextEntry(); file != null; file = tar.getNextEntry()) {
        if (file.isDirectory()) {
          continue;
        }
        assertThat(file.getLinkFlag()).as(file.getName()).isEqualTo(TarConstants.LF_NORMAL);
        modes.put(file.getName(), Integer.toOctalString(file.getMode() & 0777));
      }
    }
    assertThat(Maps.filterKeys(modes, name -> !name.startsWith("licenses/")))
        .containsOnly(
            entry(platform.path("bin").asText(), "755"),
            entry("kubectl_complete-brprep", "755"),
            entry("LICENSE", "644"));
  }

  @Test
  void eachLibraryIsUnderTheApacheLicenceOrBringsItsOwnText() throws IOException {
    Path licenses = unpack().resolve("licenses");
    List<MatchResult> libraries =
        Pattern.compile("(?m)^ +\\((.+?)\\) .*\\([\\w.-]+:([\\w.-]+):")
            .matcher(Files.readString(licenses.resolve("THIRD-PARTY.txt")))
            .results()
            .toList();

    assertThat(libraries)
        .map(it -> it.group(2))
        .contains("re2j", "kubernetes-client")
        .doesNotContain("archunit");
    assertThat(libraries)
        .filteredOn(it -> !it.group(1).contains("Apache"))
        .isNotEmpty()
        .allSatisfy(
            it ->
                assertThat(licenses.resolve(it.group(2))).isDirectoryContaining("glob:**LICENSE*"));
    assertThat(licenses.resolve("jackson-core/NOTICE")).isNotEmptyFile();
    assertThat(licenses.resolve("java-runtime/LICENSE")).isNotEmptyFile();
  }

  /** The oldest that docs/install.md promises. A build on a newer system may raise it unnoticed. */
  @Test
  @EnabledOnOs(OS.LINUX)
  @DisabledIfEnvironmentVariable(named = "BRPREP_ANY_GLIBC", matches = "true")
  void theProgramRunsOnGlibc234() throws IOException {
    String program = Files.readString(unpack().resolve("kubectl-brprep"), ISO_8859_1);

    assertThat(Pattern.compile("GLIBC_2\\.(\\d+)").matcher(program).results())
        .isNotEmpty()
        .allSatisfy(it -> assertThat(Integer.parseInt(it.group(1))).isLessThanOrEqualTo(34));
  }

  @Test
  @EnabledOnOs(OS.MAC)
  void theProgramRunsOnMacOs14() throws IOException {
    String program = unpack().resolve("kubectl-brprep").toString();

    assertThat(run(new ProcessBuilder("vtool", "-show-build", program))).contains("minos 14.0");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void theProgramRunsInFourGigabytesOfAddresses() throws IOException {
    String program = unpack().resolve("kubectl-brprep").toString();
    String script = "ulimit -v 4000000 && exec \"$0\" fixtures/good.json";

    assertThat(run(new ProcessBuilder("sh", "-c", script, program))).contains("verdict: APPLYABLE");
  }

  @Test
  void theUnpackedProgramGivesTheManifestsVersion() throws IOException {
    Path program = unpack().resolve(platform.path("bin").asText());
    assertThat(run(new ProcessBuilder(program.toString(), "--version")))
        .contains(manifest.at("/spec/version").asText().substring(1));
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void theCompletionScriptHandsItsArgumentsToThePlugin() throws IOException {
    Path kubectl = Files.writeString(temp.resolve("kubectl"), "#!/bin/sh\nprintf '[%s]' \"$@\"\n");
    Files.setPosixFilePermissions(kubectl, PosixFilePermissions.fromString("rwx------"));
    var script =
        new ProcessBuilder(unpack().resolve("kubectl_complete-brprep").toString(), "a b", "");
    script.environment().put("PATH", temp.toString());
    assertThat(run(script)).isEqualTo("[brprep][__complete][a b][]");
  }

  @Test
  void aReleaseManifestHasEachArchiveOfItsVersion() throws IOException {
    var platforms =
        List.of("darwin-amd64", "darwin-arm64", "linux-amd64", "linux-arm64", "windows-amd64");
    for (String name : platforms) {
      Files.writeString(temp.resolve("brprep-v1.2.3-" + name + ".tar.gz"), name);
    }
    Files.writeString(temp.resolve("brprep-v1.2.2-linux-amd64.tar.gz"), "stale");
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    run(
        new ProcessBuilder(
            java,
            "src/packaging/KrewManifest.java",
            "krew-manifest/brprep.yaml",
            temp.toString(),
            "v1.2.3",
            "https://example.com/r"));

    assertThat(read(temp).at("/spec/platforms"))
        .zipSatisfy(
            platforms,
            (entry, name) -> {
              JsonNode labels = entry.at("/selector/matchLabels");
              assertThat(labels.path("os").asText() + "-" + labels.path("arch").asText())
                  .isEqualTo(name);
              assertThat(entry.path("uri").asText())
                  .startsWith("https://example.com/r/releases/download/v1.2.3/");
              assertThat(archiveOf(entry, temp))
                  .hasContent(name)
                  .hasDigest("SHA-256", entry.path("sha256").asText());
              assertThat(entry.path("bin").asText().endsWith(".exe"))
                  .isEqualTo(name.startsWith("windows"));
            });
  }

  private Path unpack() throws IOException {
    // From standard input, since GNU tar takes the C: of a Windows path for a host.
    run(
        new ProcessBuilder("tar", "-xzf", "-")
            .directory(temp.toFile())
            .redirectInput(archive.toFile()));
    return temp;
  }

  private static JsonNode read(Path folder) throws IOException {
    return new ObjectMapper()
        .valueToTree(new Yaml().load(Files.readString(folder.resolve("brprep.yaml"))));
  }

  private static Path archiveOf(JsonNode platform, Path folder) {
    String uri = platform.path("uri").asText();
    return folder.resolve(uri.substring(uri.lastIndexOf('/') + 1));
  }

  private static String run(ProcessBuilder command) throws IOException {
    Process process = command.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.onExit().join().exitValue()).as(output).isZero();
    return output;
  }
}
