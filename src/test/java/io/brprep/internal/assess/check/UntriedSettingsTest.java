package io.brprep.internal.assess.check;

import static org.assertj.core.api.Assertions.assertThat;

import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.testing.Command;
import io.brprep.testing.Sample;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UntriedSettingsTest {
  private static final Sample PLAIN = Sample.good(Generation.V1_8);
  private static final Sample LOGGING = PLAIN.with("spec.mysqlConf", "{log_error: /srv/error.log}");

  @Test
  void onlyANewSettingThatCannotBeJudgedMayBeADefect(@TempDir Path folder) {
    Command brprep = Command.in(folder);
    String plain = brprep.save("plain.json", PLAIN);
    String logging = brprep.save("logging.json", LOGGING);

    Command.Result brought = brprep.run(logging, "--from", plain, "--fail-on=defect");

    assertThat(brought.exitCode()).isEqualTo(3);
    assertThat(brought.err()).contains("unknown: mysqlconf-invalid");
    assertThat(
            List.of(
                brprep.run(
                    logging, "--from", plain, "--fail-on=defect", "--ignore=mysqlconf-invalid"),
                brprep.run(logging, "--from", logging, "--fail-on=defect"),
                brprep.run(logging, "--fail-on=defect")))
        .extracting(Command.Result::exitCode)
        .containsOnly(0);
  }
}
