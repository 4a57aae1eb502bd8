package io.brprep.internal.source.files;

import static org.assertj.core.api.Assertions.assertThat;

import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.testing.Command;
import io.brprep.testing.Sample;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KustomizationChangesTest {
  /** The old folder has the groups a and b in files of their names, and lists both. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a b         | {resources: [a.json, b.json]}                             | false
          a b         | {kind: Kustomization, resources: [./b.json, a.json]}      | false
          a           | {resources: [a.json]}                                     | false
          a b c       | {resources: [a.json, b.json, c.json]}                     | false
          a b more/c  | {resources: [a.json, b.json, more/]}                      | false
          a more/b    | {resources: [a.json, more/b.json]}                        | false
          a b         | {resources: [a.json]}                                     | true
          a more/b    | {resources: [a.json]}                                     | true
          a b         | {resources: [a.json, b.json], nameSuffix: -v2}            | true
          a b         | {resources: [a.json, b.json], namespace: other}           | true
          a b         | {resources: [a.json, b.json], components: [../tuned]}     | true
          a b         | {resources: [a.json, b.json, 'https://example.com/db']}   | true
          a b         | {resources: [a.json, b.json], helmCharts: [{name: db}]}   | true
          a b         |                                                           | true
          """)
  void onlyTheFilesOfGroupsThatComeOrGoNeedNoSkip(
      String files, String kustomization, boolean skipped, @TempDir Path folder) {
    Command brprep = Command.in(folder);
    save(brprep, "old", "a b");
    brprep.save("old/db/kustomization.yaml", "resources: [a.json, b.json]");
    save(brprep, "new", files);
    if (kustomization != null) {
      brprep.save("new/db/kustomization.yaml", kustomization);
    }

    List<String> skips =
        brprep
            .run("new", "--from", "old", "-o=json")
            .json()
            .get("unchecked")
            .findValuesAsText("id");

    assertThat(skips).isEqualTo(skipped ? List.of("kustomize") : List.of());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {resources: [a.json, ../../base]}                 | 3
          {resources: [a.json], components: [../../tuned]}  | 3
          {resources: [a.json, ../../secret.yaml]}          | 3
          {resources: [a.json, secret]}                     | 3
          {resources: [a.json, ../db/a.json]}               | 0
          {resources: [a.json, 'https://example.com/crds']} | 0
          """)
  void aKustomizationThatStaysCanBuildOnWhatWasNotRead(
      String kustomization, int exitCode, @TempDir Path folder) {
    Command brprep = Command.in(folder);
    for (String side : List.of("old", "new")) {
      save(brprep, side, "a");
      brprep.save(side + "/db/kustomization.yaml", kustomization);
    }

    assertThat(brprep.run("new", "--from", "old", "--fail-on=draining").exitCode())
        .isEqualTo(exitCode);
  }

  private static void save(Command brprep, String root, String files) {
    for (String file : files.split(" ", -1)) {
      brprep.save(
          root + "/db/" + file + ".json",
          Sample.good(Generation.V1_8).with("metadata.name", "db-" + file.replace("more/", "")));
    }
  }
}
