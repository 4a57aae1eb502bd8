package io.brprep.internal.output;

import static org.assertj.core.api.Assertions.assertThat;

import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.testing.Command;
import io.brprep.testing.Sample;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FleetRecordTest {
  @TempDir Path folder;

  @Test
  void whatGroupsShareIsToldOnce() {
    String record = record(3, "--exclude", "drafts");

    assertThat(record)
        .containsOnlyOnce("Close-out time")
        .containsOnlyOnce("promote pdx")
        .contains("For all 3 groups:", "**Excluded:** `drafts`", "g2")
        .doesNotContain("left out");
  }

  @Test
  void aLargeFleetFitsACommentAndKeepsItsWorstNews() {
    String record = record(400);

    assertThat(record)
        .hasSizeLessThan(60_000)
        .contains("more left out", "**REJECT**", "NOT APPLYABLE")
        .containsOnlyOnce("Close-out time");
  }

  /** Every group has a finding of its own, and the last is refused. */
  private String record(int groups, String... flags) {
    Sample good = Sample.good(Generation.V1_8);
    String input =
        IntStream.range(0, groups)
            .mapToObj(
                i ->
                    good.with("metadata.name", "g" + i)
                        .with("spec.replication.readOnlyMaxLagSeconds", Integer.toString(100 + i))
                        .with("spec.sidecar.leaseTimeout", i == groups - 1 ? "1s" : "20s")
                        .toString())
            .collect(Collectors.joining("\n"));
    return Command.in(folder)
        .withInput(input)
        .run(
            Stream.concat(
                    Stream.of("-", "--target-image", "9.7.2", "-o", "markdown"), Stream.of(flags))
                .toList())
        .out();
  }
}
