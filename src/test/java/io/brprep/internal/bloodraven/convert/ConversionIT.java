package io.brprep.internal.bloodraven.convert;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.testing.Command;
import io.brprep.testing.Definitions;
import io.brprep.testing.DryRun;
import io.brprep.testing.Sample;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The exit code of a conversion is what a real server says of the text that was printed. */
class ConversionIT {
  private static final DryRun SERVER =
      new DryRun("converted.example.com", Definitions.crdWithRules(Generation.V1_8));

  @ParameterizedTest
  @CsvSource({
    "spec.failoverCooldown, 10m, 0",
    "spec.failoverCooldown, 10s, 1",
    "spec.cloneTimeout, 86400, 0",
    "spec.cloneTimeout, 86401, 1",
    "spec.sites.0.lbIP, '2001:db8::1', 1",
    "spec.backup.retry.maxBackoffSeconds, 10, 1",
    "spec.dragonfly.snapshot, {}, 1"
  })
  void exitZeroMeansAdmitted(String field, String value, int exitCode) {
    var old = new Sample(Generation.V1_6, (ObjectNode) ConverterTest.tree(ConverterTest.OLD));

    Command.Result result =
        Command.in(Path.of("")).withInput(old.with(field, value)).run("-", "--convert-to", "1.8");

    assertThat(result.exitCode()).as(result.err()).isEqualTo(exitCode);
    assertThat(SERVER.answer((ObjectNode) result.json(), Optional.empty()).status())
        .isEqualTo(exitCode == 0 ? 201 : 422);
  }
}
