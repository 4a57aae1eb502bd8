package io.brprep.internal.output;

import io.brprep.testing.Scenario;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The printed patch goes by what is stored, whatever the pods run. */
class PatchCommandTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--target-image 9.7.3|true",
        "--target-image 9.7.1|true",
        "--target-image 9.7.2|false",
        "--what-if failover pdx|false"
      })
  void itIsPrintedOnlyIfItChangesTheSpec(String call, boolean printed) {
    String behind =
        "spec.image=mysql:9.7.2; Pod/iad spec.containers.0.image=mysql:9.7.1; Pod/pdx"
            + " spec.containers.0.image=mysql:9.7.1; Pod/reader"
            + " spec.containers.0.image=mysql:9.7.1; ";

    Scenario.expect(
        behind + call,
        run ->
            String.valueOf(
                ReportWords.commands(run.live(), Optional.empty()).stream()
                    .anyMatch(command -> command.contains(" patch "))),
        String.valueOf(printed));
  }
}
