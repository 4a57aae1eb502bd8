package io.brprep.internal.source.recording;

import static org.assertj.core.api.Assertions.assertThat;

import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.testing.Command;
import io.brprep.testing.Sample;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The files in fixtures/recordings, which every later release must open. */
class StoredRecordingsTest {
  private static final Path FOLDER = Path.of("fixtures/recordings");
  private static final Path FIRST = FOLDER.resolve("played-upgrade.json");

  private final Command command;

  StoredRecordingsTest(@TempDir Path folder) {
    command = Command.in(folder);
  }

  static List<Path> recordings() throws IOException {
    try (Stream<Path> files = Files.list(FOLDER)) {
      return files.filter(file -> file.toString().endsWith(".json")).sorted().toList();
    }
  }

  /**
   * Beside NAME.json, NAME.txt has the arguments of the call, and then the watch's true outcome.
   */
  @ParameterizedTest
  @MethodSource("recordings")
  void aRecordedRolloutHasItsOutcome(Path recording) throws IOException {
    List<String> note =
        Files.readAllLines(Path.of(recording.toString().replaceFirst("json$", "txt")));
    String call = note.get(0) + " -o json --replay " + recording.getFileName();

    Command.Result result = Command.in(FOLDER).run(call.split(" "));

    RecordingSchema.assertFits(recording);
    assertThat(result.json().get("groups"))
        .as(result.err())
        .extracting(group -> group.at("/watch/outcome").asText())
        .containsOnly(note.get(1));
  }

  @Test
  void aRecordingOpensNoGateAndSaysHowOldItIs() {
    Command.Result result =
        command.run("-A", "--gate", "--replay", FIRST.toAbsolutePath().toString());
    assertThat(result.err()).contains("the recording does not cover it");

    result =
        command.run(
            "--all",
            "-n",
            "ledger-db",
            "--target-image",
            "9.7.2",
            "--gate",
            "--replay",
            FIRST.toAbsolutePath().toString());
    assertThat(result.exitCode()).isEqualTo(3);
    assertThat(result.err())
        .containsPattern("the recording is .* old")
        .containsPattern("NO-GO: .*recording");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "recordingVersion": 1 | "recordingVersion": 2 | of version 2; upgrade brprep
          "recordingVersion"    | "schemaVersion"       | it is no recording
          "objects"             | "items"               | damaged at reads[0].objects
          "--context"           | "--token"             | damaged at cluster.flags
          "events": [           | "events": [[          | cut short
          """)
  void aDamagedOneIsAnError(String part, String damage, String message) throws IOException {
    command.save("r.json", Files.readString(FIRST).replace(part, damage));

    Command.Result result = command.run("ledger", "-n", "ledger-db", "--replay", "r.json");

    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.err()).startsWith("brprep: r.json: ").contains(message);
  }

  @Test
  void oneThatLiesInAFolderOfManifestsIsOutOfScope() throws IOException {
    command.save("db/prod.json", Files.readString(FIRST));
    command.save("db/ledger.json", Sample.good(Generation.V1_8));

    assertThat(command.run("db").exitCode()).isZero();
  }

  @Test
  void oneThatWasSavedOnWindowsIsReadLikeAnyOther() throws IOException {
    String text = "\uFEFF" + Files.readString(FIRST).replace("\n", "\r\n");
    Files.writeString(command.directory().resolve("r.json"), text, StandardCharsets.UTF_16LE);

    assertThat(command.run("ledger", "-n", "ledger-db", "--replay", "r.json").exitCode()).isZero();
  }
}
