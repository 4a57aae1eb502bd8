package io.brprep.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.core.Rule;
import io.brprep.testing.Command;
import io.brprep.testing.Sample;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FlagsTest {
  private static final Sample GOOD = Sample.good(Generation.V1_8);

  private final Command command;

  FlagsTest(@TempDir Path folder) {
    command = Command.in(folder);
    command.save("good.json", GOOD);
    command.save("floating.json", GOOD.with("spec.image", "mysql:9"));
    command.save("refused.json", GOOD.with("spec.image", "mysql:9").with("spec.typo", "1"));
    command.save(
        "lagging.json", GOOD.runningOn("iad").with("status.sites.1.replication", "Broken"));
  }

  private Command.Result run(String line) {
    return command.run(Splitter.on(' ').omitEmptyStrings().splitToList(line));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                                         | name a file, a folder or a group
          good.json --colour=never                   | did you mean --color?
          good.json --lvie                           | did you mean --live?
          good.json --target 9.7.2                   | did you mean --target-image?
          good.json --zebra                          | Unknown option: '--zebra'; see
          good.json --target-image                   | Missing required parameter
          good.json --target-image mysql:            | is not an image, a tag or a digest
          good.json --target-image 9,7               | is not an image, a tag or a digest
          good.json -o yaml                          | option '--output': it takes text, wide, table
          good.json -n Ledger_DB                     | option '--namespace': it takes up to 63 lower-case letters
          good.json --operator-version 1.9           | option '--operator-version': it takes 1.6, 1.7, 1.8
          good.json --admission some                 | option '--admission': it takes full, core
          good.json --ignore floting-tag             | did you mean floating-tag?
          good.json --fail-on warn                   | option '--fail-on' (WHAT): it takes defect
          good.json --request-timeout soon           | option '--request-timeout': it takes a duration
          good.json --gate --max-backup-age 2d       | option '--max-backup-age': it takes a duration
          good.json --gate --now 2026-12-01T09:00:00 | has no time zone
          good.json --evidence e.yaml                | --evidence needs --gate
          good.json --gate --evidence e.yaml         | e.yaml: no such file
          good.json floating.json --gate             | a gate is for one group's change
          good.json --crd good.json                  | good.json: no CustomResourceDefinition
          good.json --from good.json --live          | --live does not go with --from
          good.json ledger                           | the live group ledger does not go with the path good.json; if it is a path, name it with -f
          good.json -A                               | --all-namespaces does not go with the path good.json
          good.json -n shop                          | good.json: line 6: the group is in namespace ledger-db
          ledger --from good.json                    | --from needs a path or --kustomize
          good.json --explain                        | the path good.json does not go with --explain, which lists
          good.json --version                        | does not go with --version
          good.json --gate --evidence-template       | --gate does not go with --evidence-template
          good.json --watch                          | the path good.json needs --live to go with --watch
          good.json --timeout 5s                     | --timeout needs --watch
          --plan p.json                              | --plan needs --watch
          --watch --plan p.json --gate               | --gate does not go with --watch --plan
          good.json --what-if delete --target-image 9.8 | --what-if does not go with --target-image
          good.json --what-if drain=a                | pass --live
          good.json --fail-on risk,draining          | --fail-on draining has nothing to compare
          ledger --what-if drain=a --what-if delete  | --what-if is given more than once
          -k prod -k staging                         | --kustomize is given more than once
          -A -l a=b -l c=d                           | --selector is given more than once
          good.json --target-image 9.8 --target-image= | --target-image is given more than once
          - --from -                                 | standard input can be read only once
          . --exclude [                              | is not a glob
          --explain qso                              | did you mean qos?
          ledger                                     | kubeconfig
          -f ledger                                  | ledger: no such file
          """)
  void aMistakeIsOneLineAndExitTwo(String line, String message) {
    Command.Result result = run(line);

    assertThat(result.err()).startsWith("brprep: ").contains(message).hasLineCount(1);
    assertThat(result.out()).isEmpty();
    assertThat(result.exitCode()).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          floating.json                                             | 0
          floating.json --fail-on defect                            | 0
          floating.json --fail-on defect,risk                       | 3
          floating.json --fail-on advice                            | 3
          floating.json --fail-on risk --ignore floating-tag        | 0
          good.json --target-image 9.7.2 --fail-on replacement      | 3
          good.json --target-image 9.7.2 --fail-on destructive      | 0
          good.json --target-image 9.7.2 --fail-on blocked          | 0
          lagging.json --target-image 9.7.2 --fail-on blocked       | 3
          good.json --fail-on unchecked                             | 0
          good.json --operator-version v1.8.2                       | 0
          good.json --ignore= --target-image= --namespace=          | 0
          good.json --what-if delete --target-image= --gate=false   | 0
          good.json --target-image= --target-image 9.8 -o json -o wide | 0
          --schema --context prod -n shop --new-only --now 2026-12-01T09:00:00Z | 0
          good.json --gate                                          | 3
          good.json --evidence-template                             | 0
          refused.json --evidence-template                          | 1
          refused.json --fail-on risk --ignore unknown-field        | 1
          refused.json absent.json                                  | 2
          """)
  void theFirstExitCodeThatAppliesWins(String line, int exitCode) {
    assertThat(run(line).exitCode()).isEqualTo(exitCode);
  }

  @Test
  void pathsKeepTheirOrderHoweverTheyAreGiven() {
    assertThat(
            run("floating.json -f good.json refused.json --filename=lagging.json -o json")
                .json()
                .findValuesAsText("source"))
        .containsExactly("floating.json", "good.json", "refused.json", "lagging.json");
  }

  @Test
  void aBareWordIsAPathIfItExistsAndNoNamespaceIsGiven() {
    command.save("ledger", GOOD);

    assertThat(run("ledger").exitCode()).isZero();
    assertThat(run("-n ledger-db ledger").err()).contains("kubeconfig");
    assertThat(run("mfg/ledger").err()).contains("kubeconfig");
  }

  @Test
  void aControlCharacterInAnErrorIsEscaped() {
    assertThat(command.run("a\nverdict: b.yaml").err())
        .isEqualTo("brprep: a\\nverdict: b.yaml: no such file or folder\n");
  }

  @Test
  void aRuleIsExplainedWithItsReasonAndRemedy() {
    assertThat(run("--explain qos").out()).contains(Rule.QOS.reason(), Rule.QOS.remedy());
  }

  @Test
  void theHelpShowsEveryFlagAndIsColouredOnlyIfAsked() {
    assertThat(run("--help").out())
        .contains(FlagParser.unshared().commandLine().getCommandSpec().optionsMap().keySet())
        .doesNotContain("\033");
    assertThat(run("--help --color always").out()).contains("\033[1mExamples");
  }

  @Test
  void helpAndVersionNeedNothingElse() {
    assertThat(run("--help").out()).startsWith("Usage: kubectl brprep");
    assertThat(run("--version").out()).matches("kubectl brprep \\d+\\.\\d+\\.\\d+\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -o w                  | wide :4
          --output=s            | sarif :4
          --ignore qos,floating | qos,floating-tag :4
          --fail-on d           | defect draining destructive :4
          --explain no-pro      | no-promotable-standby :4
          --color=n             | never :4
          --evi                 | --evidence --evidence-template :4
          --convert-to 1.8 --e  | --exclude :4
          --schema --o          | --operator-version :4
          --from sto            | :0
          --live go             | :0
          -n shop led           | :0
          """)
  void itCompletesFlagsAndTheirValues(String words, String answer) {
    assertThat(
            run("__complete " + words).lines().stream().map(line -> line.replaceFirst("\t.*", "")))
        .containsExactlyElementsOf(Splitter.on(' ').split(answer));
  }
}
