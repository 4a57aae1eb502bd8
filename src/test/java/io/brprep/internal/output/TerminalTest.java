package io.brprep.internal.output;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.TextNode;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.testing.Command;
import io.brprep.testing.Sample;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Colour, ids and the last line: what a person sees, and a script does not. */
class TerminalTest {
  private static final String COLOUR = "\033\\[[\\d;]*m";
  private static final Sample GOOD = Sample.good(Generation.V1_8);

  private final Command command;

  TerminalTest(@TempDir Path folder) {
    command = Command.in(folder);
    command.save("good.json", GOOD);
    command.save("floating.json", GOOD.with("spec.image", "mysql:9"));
    command.save("refused.json", GOOD.with("spec.typo", "1"));
    command.save(
        "lagging.json", GOOD.runningOn("iad").with("status.sites.1.replication", "Broken"));
  }

  @Test
  void aTerminalGetsColourAndIds() {
    assertThat(command.onTerminal("floating.json").out())
        .contains("\033[1;33mWARN\033[0m spec.image is a floating tag")
        .contains("[floating-tag]");
    assertThat(command.run("floating.json").out()).doesNotContain("\033", "floating-tag");
  }

  @Test
  void colourCanBeTurnedOffAndTheIdsStay() {
    Command plain = command.withEnvironment(Map.of("NO_COLOR", "1"));

    assertThat(plain.onTerminal("floating.json").out())
        .doesNotContain("\033")
        .contains("MySQL [floating-tag]\n")
        .isEqualTo(command.onTerminal("floating.json", "--color", "never").out());
    assertThat(plain.onTerminal("floating.json", "--color", "always").out()).contains("\033");
  }

  @ParameterizedTest
  @ValueSource(strings = {"text", "wide", "table"})
  void colourChangesNoWord(String format) {
    String line = "lagging.json refused.json --target-image 8.4.6 -o " + format;

    assertThat(command.run((line + " --color always").split(" ")).out())
        .containsPattern(COLOUR)
        .satisfies(
            out ->
                assertThat(out.replaceAll(COLOUR, ""))
                    .isEqualTo(command.run(line.split(" ")).out()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"json", "markdown", "sarif", "junit"})
  void formatsForProgramsAreTheSameOnATerminal(String format) {
    assertThat(command.onTerminal("floating.json", "-o", format, "--color", "always").out())
        .isEqualTo(command.run("floating.json", "-o", format).out());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          good.json --target-image 9.7.2                  |
          floating.json                                   |
          good.json --evidence-template                   |
          good.json --target-image 8.4.6 --ignore version-downgrade |
          good.json --target-image 8.4.6 --admission core |
          good.json --target-image 8.4.6 --admission core --fail-on defect | version-downgrade
          good.json --target-image 8.4.6                  | version-downgrade
          refused.json --target-image 8.4.6               | unknown-field, version-downgrade
          lagging.json --target-image 9.7.2               | no-promotable-standby
          good.json refused.json                          | unknown-field (in ledger-db/ledger)
          floating.json --fail-on risk                    | floating-tag
          good.json --target-image 9.7.2 --fail-on in_place | draining
          lagging.json --target-image 9.7.2 --gate        | no-promotable-standby, health; unknown: communication, backup, etcd-snapshot, rollback, capacity, drain-rehearsal
          """)
  void theLastLineSaysWhyNotOnATerminalAndOff(String line, String ids) {
    String[] arguments = line.split(" ");
    Command plain = command.withEnvironment(Map.of("NO_COLOR", "1"));

    for (Command.Result result : List.of(plain.onTerminal(arguments), plain.run(arguments))) {
      if (ids == null) {
        assertThat(result.exitCode()).isZero();
        assertThat(result.err()).doesNotContain("NO-GO");
      } else {
        assertThat(result.err()).endsWith("brprep: NO-GO: " + ids + "\n");
      }
    }
  }

  @Test
  void wideNamesThePolicy() {
    command.save(".brprep.yaml", "ignore: [qos]");

    assertThat(command.run("good.json", "-o", "wide").lines()).contains("policy: .brprep.yaml");
    assertThat(command.run("good.json").out()).doesNotContain("policy");
  }

  @Test
  void junitFailsOnlyTheCaseThatMissesABar() {
    Command.Result result =
        command.run("good.json", "floating.json", "--fail-on", "risk", "-o", "junit");
    var suites = Parsed.junit(result.out());

    assertThat(Parsed.below(suites, "testcase"))
        .map(each -> Parsed.below(each, "failure").size())
        .containsExactly(0, 1);
    assertThat(suites.getAttribute("failures")).isEqualTo("1");
    assertThat(result.out()).contains("<failure message=\"NO-GO: floating-tag\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"json", "sarif"})
  void charactersThatSteerATerminalAreEscapedInJson(String format) {
    String name = "a\u007F\u0085\u009B\u061C\u200F\u2028\u202E\u2066b";
    command.save("odd.json", GOOD.with("metadata.name", TextNode.valueOf(name)));

    assertThat(command.run("odd.json", "-o", format).out()).matches("[\\n -~]*");
    assertThat(command.run("odd.json", "-o", "json").json().at("/groups/0/name").asText())
        .isEqualTo(name);
  }
}
