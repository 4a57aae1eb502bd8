package io.brprep.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.testing.Command;
import io.brprep.testing.Sample;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PolicyFileTest {
  private static final Sample GOOD = Sample.good(Generation.V1_8);

  private final Command command;

  PolicyFileTest(@TempDir Path folder) {
    command = Command.in(folder);
    command.save("floating.json", GOOD.with("spec.image", "mysql:9"));
    command.save("groups/good.json", GOOD);
    command.save("groups/drafts/refused.json", GOOD.with("spec.typo", "1"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          fail-on: [risk]                           | floating.json                       | 3
          fail-on: defect,risk                      | floating.json                       | 3
          fail-on: [risk]                           | floating.json --fail-on defect      | 0
          fail-on: [risk]                           | --fail-on defect -- floating.json   | 0
          {fail-on: [risk], ignore: [floating-tag]} | floating.json                       | 0
          {fail-on: [risk], ignore: [floating-tag]} | floating.json --ignore qos          | 3
          {fail-on: [risk], ignore: [floating-tag]} | floating.json --ignore=             | 3
          exclude: [drafts]                         | groups                              | 0
          exclude: [drafts]                         | groups --exclude other              | 1
          operator-version: 1.6                     | groups/good.json                    | 1
          operator-version: 1.6                     | groups/good.json --operator-version 1.8 | 0
          """)
  void aKeyActsAsItsFlagUntilTheFlagReplacesIt(String policy, String line, int exitCode) {
    command.save(".brprep.yaml", policy);

    assertThat(command.run(line.split(" ")).exitCode()).isEqualTo(exitCode);
  }

  @Test
  void theNearestFileUpToTheRepositorysRootCounts() {
    Command below = Command.in(command.directory().resolve("groups/drafts"));
    below.save("refused.json", GOOD.with("spec.image", "mysql:9"));
    command.save(".brprep.yaml", "fail-on: [risk]");
    assertThat(below.run("refused.json").exitCode()).as("outside a repository").isZero();

    command.save(".git", "gitdir: elsewhere");
    assertThat(below.run("refused.json").exitCode()).isEqualTo(3);
    assertThat(below.run("refused.json", "-o", "wide").out()).contains("../../.brprep.yaml");

    command.save("groups/.git/HEAD", "");
    assertThat(below.run("refused.json").exitCode()).as("in an inner repository").isZero();

    command.save("groups/.brprep.yaml", "fail-on: [risk]");
    below.save(".brprep.yaml", "fail-on: [defect]");
    assertThat(below.run("refused.json").exitCode()).as("with a nearer file").isZero();
  }

  @Test
  void anExclusionHoldsInAFolderBelowTheFile() {
    command.save(".git/HEAD", "");
    command.save(".brprep.yaml", "exclude: [groups/drafts]");

    assertThat(Command.in(command.directory().resolve("groups")).run(".").exitCode()).isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "groups/good.json",
        "groups/good.json --convert-to 1.8",
        "groups/good.json --evidence-template",
        "--schema"
      })
  void aKeyThatTheModeDoesNotUseIsNoError(String line) {
    command.save(".brprep.yaml", "{fail-on: [destructive], max-evidence-age: 1h, exclude: [x]}");

    assertThat(command.run(line.split(" ")).exitCode()).isZero();
  }

  @Test
  void aNamedFileTakesThePlaceOfTheDefault() {
    command.save(".brprep.yaml", "fail-on: [risk]");
    String lenient = command.save("lenient.yaml", "ignore: [qos]");

    assertThat(command.run("floating.json", "--config", lenient).exitCode()).isZero();
    assertThat(command.run("floating.json", "--config", "absent.yaml").err())
        .isEqualTo("brprep: absent.yaml: no such file or folder\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "# nothing yet\n", "---\nignore:\nfail-on: []\n"})
  void aFileThatSaysNothingChangesNothing(String policy) {
    Command.Result without = command.run("floating.json");
    command.save(".brprep.yaml", policy);

    assertThat(command.run("floating.json")).isEqualTo(without);
  }

  @Test
  void aFileSavedOnWindowsIsReadLikeAnyOther() {
    command.save(".brprep.yaml", "\uFEFFfail-on:\r\n  - risk\r\n");

    assertThat(command.run("floating.json").exitCode()).isEqualTo(3);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          failon: [risk]                   | line 1: unknown key "failon"; did you mean fail-on?
          kubeconfig: ./mine               | line 1: unknown key "kubeconfig"; the keys are ignore,
          ignore:\\n- qos\\n- floting-tag    | line 3: ignore: no finding has the id floting-tag; did
          fail-on: [warn]                  | line 1: fail-on: it takes defect
          max-backup-age: 2d               | line 1: max-backup-age: it takes a duration
          max-snapshot-age: [1h, 2h]       | line 1: max-snapshot-age: expected a value, not a list
          ignore: {qos: true}              | line 1: ignore: expected a value, not a map
          [ignore]                         | expected one map
          ignore: []\\n---\\nfail-on: [risk] | expected one map
          """)
  void aMistakeNamesItsPlaceEvenIfAFlagReplacesTheKey(String policy, String message) {
    command.save(".brprep.yaml", policy.replace("\\n", "\n"));
    Command.Result result = command.run("floating.json", "--fail-on", "defect");

    assertThat(result.err()).startsWith("brprep: .brprep.yaml: " + message);
    assertThat(result.out()).isEmpty();
    assertThat(result.exitCode()).isEqualTo(2);
  }

  @Test
  void aBrokenLinkIsNotTakenForNoPolicy() throws IOException {
    Files.createSymbolicLink(command.directory().resolve(".brprep.yaml"), Path.of("moved.yaml"));

    assertThat(command.run("floating.json").exitCode()).isEqualTo(2);
  }

  @Test
  void aMistakeInItDoesNotHideTheHelp() {
    command.save(".brprep.yaml", "failon: [risk]");

    assertThat(command.run("--help").exitCode()).isZero();
  }
}
