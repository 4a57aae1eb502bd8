package io.brprep.internal.source.files;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.testing.Command;
import io.brprep.testing.Sample;
import io.brprep.testing.TestCluster;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code -k}, with a real kubectl. */
class KustomizeIT {
  private static final Sample GOOD = Sample.good(Generation.V1_8);

  private final Command command;

  KustomizeIT(@TempDir Path folder) {
    command =
        Command.in(folder)
            .withEnvironment(Map.of("PATH", TestCluster.kubectl().getParent().toString()));
    command.save("base/group.json", GOOD.with("spec.image", "mysql:9.7.1"));
    command.save("base/kustomization.yaml", "resources: [group.json]");
  }

  private String overlay(String folder, String image) {
    command.save(
        folder + "/kustomization.yaml",
        """
        resources: [../base]
        patches:
        - target: {kind: MysqlFailoverGroup}
          patch: '[{"op": "replace", "path": "/spec/image", "value": "%s"}]'
        """
            .formatted(image));
    return folder;
  }

  @Test
  void theStoredSideIsRenderedIfItHoldsAKustomization() {
    String proposed = overlay("new", "mysql:9.7.3");

    assertThat(command.run("-k", proposed, "--from", overlay("old", "mysql:9.7.2")).lines())
        .contains("plan: mysql:9.7.2 -> mysql:9.7.3");
    assertThat(command.run("-k", proposed, "--from", "base/group.json").lines())
        .contains("plan: mysql:9.7.1 -> mysql:9.7.3");
  }

  @Test
  void aFindingNamesTheFolderAndNoLine() {
    JsonNode group =
        command.run("-k", overlay("prod", "mysql:latest"), "-o", "json").json().at("/groups/0");

    assertThat(group.get("source").asText()).isEqualTo("prod");
    assertThat(group.at("/findings/0/id").asText()).isEqualTo("floating-tag");
    assertThat(group.at("/findings/0/line").isNull()).isTrue();
  }

  @Test
  void aNameMeansNothingToAShellOrToKubectl() {
    assertThat(command.run("--kustomize=" + overlay("--a $(b); c", "mysql:9.7.2")).exitCode())
        .isZero();
  }

  @Test
  void aFailedBuildGivesTheCommandThatShowsWhy() {
    command.save("broken/kustomization.yaml", "resources: [gone.yaml]");

    Command.Result result = command.run("-k", "broken");

    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.err())
        .startsWith("brprep: broken: kubectl kustomize failed")
        .endsWith("run: kubectl kustomize broken\n")
        .doesNotContain("gone.yaml");
  }

  @Test
  void aMissingKubectlIsNamed() {
    assertThat(command.withEnvironment(Map.of()).run("-k", "base"))
        .isEqualTo(
            new Command.Result(2, "", "brprep: base: -k runs kubectl, which is not on PATH\n"));
  }

  @Test
  void itTakesThePlaceOfPaths() {
    assertThat(command.run("-k", "base", "base/group.json").err())
        .contains("--kustomize does not go with the path");
  }
}
