package io.brprep.internal.source.files;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.testing.Command;
import io.brprep.testing.Sample;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A folder with kustomize overlays, read without {@code -k}. */
class KustomizationTest {
  private static final Sample GOOD = Sample.good(Generation.V1_8);
  private static final String SKIP =
      "the patches of repo/prod/kustomization.yaml were not applied; check the overlay with -k"
          + " repo/prod";

  private final Command command;

  KustomizationTest(@TempDir Path folder) {
    command = Command.in(folder);
    command.save("repo/base/group.json", GOOD);
    command.save("repo/base/kustomization.yaml", "resources: [group.json]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          kustomization.yaml | patches: [{path: edits/a.json}]
          kustomization.yml  | patches: [./edits/a.json]
          Kustomization      | patchesStrategicMerge: [../prod/edits/a.json]
          kustomization.yaml | {apiVersion: kustomize.config.k8s.io/v1alpha1, kind: Component, patchesJson6902: [{path: edits/a.json}]}
          kustomization.yaml | transformers: [set/patcher.yaml]
          kustomization.yaml | transformers: [set]
          kustomization.yaml | transformers: ["{kind: PatchStrategicMergeTransformer, paths: [edits/a.json]}"]
          """)
  void aPatchIsNoGroup(String name, String kustomization) {
    command.save("repo/prod/" + name, kustomization);
    command.save("repo/prod/edits/a.json", GOOD.without("spec.sites"));
    command.save("repo/prod/set/kustomization.yaml", "resources: [patcher.yaml, .]");
    command.save(
        "repo/prod/set/patcher.yaml",
        "{apiVersion: builtin, kind: PatchTransformer, path: edits/a.json}");

    Command.Result result = command.run("repo", "-o", "json");

    JsonNode report = result.json();
    assertThat(result.exitCode()).isZero();
    assertThat(report.get("groups").findValuesAsText("source"))
        .containsExactly("repo/base/group.json");
    assertThat(report.get("outOfScope").findValuesAsText("source"))
        .contains("repo/prod/edits/a.json");
    assertThat(report.get("unchecked").findValuesAsText("reason"))
        .containsExactly(SKIP.replace("kustomization.yaml", name));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "patches:\n- patch: |\n    apiVersion: shipstream.io/v1beta1\n    kind: MysqlFailoverGroup",
        "patches: {{ .Values.patches }}",
        "{images: [{name: mysql, newTag: 9.7.2}], configurations: [group-image.yaml]}"
      })
  void anOverlayWhosePatchesAreInNoFileIsSkippedToo(String kustomization) {
    command.save("repo/prod/kustomization.yaml", kustomization);

    assertThat(command.run("repo").lines())
        .endsWith(
            "SKIP kustomize: " + SKIP,
            "summary: 1 group(s), 0 refused, 2 object(s) of other kinds");
    assertThat(command.run("repo", "--fail-on", "risk").exitCode()).isEqualTo(3);
    assertThat(command.run("repo", "--fail-on", "unchecked").exitCode()).isEqualTo(3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"text", "wide", "table", "json", "markdown", "sarif", "junit"})
  void everyFormatShowsTheSkipEvenWithoutAGroup(String format) {
    command.save("repo/prod/kustomization.yaml", "patches: [{path: a.json}]");

    assertThat(command.run("repo", "-o", format).out()).contains("were not applied");
    assertThat(command.run("repo/prod", "-o", format).out()).contains("were not applied");
  }

  @Test
  void aKustomizationWithoutPatchesLeavesNothingUnchecked() {
    assertThat(command.run("repo", "--fail-on", "unchecked").exitCode()).isZero();
  }
}
