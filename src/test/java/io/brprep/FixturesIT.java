package io.brprep;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.bloodraven.admission.Bundled;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.document.Document;
import io.brprep.internal.document.Documents;
import io.brprep.internal.source.files.Inputs;
import io.brprep.testing.Command;
import io.brprep.testing.Definitions;
import io.brprep.testing.DryRun;
import io.brprep.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A real API server admits each fixture, or refuses it for as many reasons as brprep gives. */
class FixturesIT {
  private static final Map<Generation, DryRun> SERVERS = new EnumMap<>(Generation.class);

  static List<Path> fixtures() throws IOException {
    try (Stream<Path> paths = Files.walk(Path.of("fixtures"))) {
      return paths
          .filter(
              path ->
                  Inputs.hasManifestName(path.toString())
                      && !path.startsWith("fixtures/golden")
                      && !path.startsWith("fixtures/evidence")
                      && !path.startsWith("fixtures/recordings"))
          .sorted()
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("fixtures")
  void theServerAgrees(Path fixture) throws IOException {
    Document manifest = Documents.parse(Files.readString(fixture)).get(0);
    DryRun server =
        SERVERS.computeIfAbsent(
            Bundled.generationOf(manifest.cursor()),
            generation ->
                new DryRun(
                    "fixtures-" + generation.label() + ".example.com",
                    Definitions.crdWithRules(generation)));
    List<String> rejections =
        Command.in(Path.of("")).run(fixture.toString()).lines().stream()
            .filter(line -> line.startsWith("REJECT"))
            .toList();

    TestCluster.Response answer = server.answer((ObjectNode) manifest.root(), Optional.empty());

    assertThat(answer.status()).isEqualTo(rejections.isEmpty() ? 201 : 422);
    assertThat(answer.body().at("/details/causes"))
        .filteredOn(
            cause ->
                !cause.path("message").asText().contains("some validation rules were not checked"))
        .hasSameSizeAs(rejections);
  }
}
