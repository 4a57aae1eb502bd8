package io.brprep.internal.output;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.core.Words;
import io.brprep.testing.Command;
import io.brprep.testing.Sample;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.w3c.dom.Element;

/** What a pipeline relies on: the exit code, valid documents, and no clean look for the unread. */
class PipelineFormatsTest {
  private static final Sample RISKY = Sample.good(Generation.V1_6).with("spec.image", "mysql:9");
  private static final Sample REFUSED = RISKY.without("spec.sites.0.lbIP");
  private static final String PLACE = "/results/0/locations/0/physicalLocation";

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void theExitCodeIsTheSameInEveryFormat(OutputFormat format) {
    String output = "--output=" + Words.id(format);

    assertThat(
            List.of(
                run(RISKY, "-", output),
                run(REFUSED, "-", "--fail-on=risk", output),
                run(REFUSED, "-", "absent.yaml", output),
                run(RISKY, "-", "--fail-on=risk", output),
                run(RISKY, "-", "--gate", output)))
        .extracting(Command.Result::exitCode)
        .containsExactly(0, 1, 2, 3, 3);
  }

  @ParameterizedTest
  @EnumSource(names = {"JSON", "MARKDOWN", "SARIF", "JUNIT"})
  void unreadInputIsInTheReportAndHasNoVerdict(OutputFormat format) {
    assertThat(run(RISKY, "absent.yaml", "-o", Words.id(format)).out())
        .contains("absent.yaml: no such file")
        .doesNotContainIgnoringCase("verdict")
        .doesNotContain("APPLYABLE");
  }

  @Test
  void aLiveReportWithEvictionsAndAGateFitsTheSchema() {
    JsonNode group = Parsed.json(live(OutputFormat.JSON)).at("/groups/0");

    assertThat(group.at("/plan/evictions/pods")).hasSize(Reports.EVICTED_PODS);
    assertThat(group.at("/gate/conditions").findValuesAsText("state"))
        .contains("met", "failed", "unknown");
  }

  @Test
  void aBlockedPlanFitsTheSchema() {
    Sample stuck = RISKY.runningOn("pdx").with("status.sites.0.replicating", "false");
    JsonNode plan =
        Parsed.json(run(stuck, "-", "--target-image=9.8", "-o", "json").out()).at("/groups/0/plan");

    assertThat(plan.get("blockers")).hasSize(1);
    assertThat(plan.get("skipped")).hasSize(1);
  }

  @Test
  void theSchemasRefuseWhatIsWrong() {
    JsonNode report = Parsed.json(live(OutputFormat.JSON));
    ((ObjectNode) report.at("/groups/0/plan")).put("activeSiteSource", "guess");

    assertThat(Parsed.REPORT.validate(report)).isNotEmpty();
    assertThat(Parsed.SARIF.validate(Sample.yaml("{version: 2.1.0, runs: [{}]}"))).isNotEmpty();
  }

  @Test
  void sarifGivesAPathAsAUri() {
    String file = Command.in(folder).save("my db/a#1%.json", RISKY);

    assertThat(uri("./" + file)).isEqualTo("my%20db/a%231%25.json");
    assertThat(Path.of(URI.create(uri(folder.resolve(file).toString()))))
        .isEqualTo(folder.resolve(file));
    assertThat(uri("-")).isEqualTo("stdin");
  }

  @Test
  void sarifGivesALiveGroupANameAndNoLine() {
    assertThat(Parsed.sarif(live(OutputFormat.SARIF)).at(PLACE))
        .isEqualTo(Sample.yaml("artifactLocation: {uri: cluster/ledger-db/ledger}"));
  }

  @Test
  void sarifPointsAtTheKeyOfTheField() {
    String manifest =
        """
        apiVersion: shipstream.io/v1beta1
        kind: MysqlFailoverGroup
        spec: {image: "mysql:latest"}
        """;

    assertThat(
            Parsed.sarif(Command.in(Path.of("")).withInput(manifest).run("-", "-o", "sarif").out())
                .get("results"))
        .filteredOn(result -> result.get("ruleId").asText().equals("floating-tag"))
        .extracting(result -> result.at("/locations/0/physicalLocation/region").toString())
        .containsExactly("{\"startLine\":3,\"startColumn\":8}");
  }

  @Test
  void sarifWarnsOfEachSkip() {
    assertThat(
            Parsed.sarif(live(OutputFormat.SARIF)).at("/invocations/0/toolExecutionNotifications"))
        .filteredOn(notification -> notification.at("/message/text").asText().contains("SKIP "))
        .hasSameSizeAs(Reports.live("prod").groups().get(0).skips())
        .isNotEmpty()
        .allMatch(notification -> notification.get("level").asText().equals("warning"));
  }

  @Test
  void junitNeitherPassesNorFailsAGroupWithASkip() {
    Sample unreadStatus = Sample.good(Generation.V1_8).with("status", "[]");
    Element suites =
        Parsed.junit(
            Command.in(Path.of(""))
                .withInput(unreadStatus)
                .run("-", "--target-image", "9.7.2", "-o", "junit")
                .out());

    assertThat(Parsed.below(suites, "failure")).isEmpty();
    assertThat(Parsed.below(suites, "skipped"))
        .singleElement()
        .extracting(Element::getTextContent)
        .asString()
        .startsWith("SKIP plan");
  }

  @Test
  void junitFailsAGroupWhoseGateIsClosed() {
    Element suites = Parsed.junit(OutputFormat.JUNIT.renderer().toText(Reports.live("prod")));

    assertThat(Parsed.below(suites, "skipped")).isEmpty();
    assertThat(Parsed.below(suites, "failure"))
        .singleElement()
        .extracting(Element::getTextContent)
        .asString()
        .contains("unknown-condition: rollback");
  }

  private String uri(String path) {
    return Parsed.sarif(run(RISKY, path, "-o", "sarif").out())
        .at(PLACE + "/artifactLocation/uri")
        .asText();
  }

  private Command.Result run(Sample input, String... arguments) {
    return Command.in(folder).withInput(input).run(arguments);
  }

  private static String live(OutputFormat format) {
    return format.renderer().toText(Reports.live("prod"));
  }
}
