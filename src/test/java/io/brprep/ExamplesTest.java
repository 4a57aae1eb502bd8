package io.brprep;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.testing.Command;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The manifests in docs/examples. */
class ExamplesTest {
  private final Command brprep = Command.in(Path.of(""));

  @Test
  void theCompleteGroupHasNoFindingNotEvenAdvice() {
    JsonNode group = brprep.run("docs/examples/group.yaml", "-o=json").json().at("/groups/0");

    assertThat(group.get("findings")).isEmpty();
    assertThat(group.get("suppressed")).isEmpty();
    assertThat(group.get("generation").asText()).isEqualTo("1.8");
  }

  @Test
  void theBrokenGroupIsAdmittedAndHasOneDefect() {
    Command.Result result = brprep.run("docs/examples/broken.yaml");

    assertThat(result.lines()).filteredOn(line -> line.startsWith("WARN")).hasSize(1);
    assertThat(result.lines()).last().isEqualTo("verdict: APPLYABLE (1 finding(s))");
    assertThat(result.err()).contains("NO-GO: mysqlconf-invalid");
  }
}
