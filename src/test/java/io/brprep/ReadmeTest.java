package io.brprep;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import io.brprep.testing.Command;
import io.brprep.testing.Manual;
import io.brprep.testing.PlayedFleet;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The README shortens its sample output. Each line that it keeps must be real, and in order. */
class ReadmeTest {
  private static final String CUT = "...";

  @BeforeAll
  static void recordTheFleetAgainIfAsked() {
    if (Boolean.getBoolean("golden.rewrite")) {
      PlayedFleet.record(Path.of("docs/examples/played-fleet.json"));
    }
  }

  static Stream<String> samples() {
    return Manual.codeBlocksOf(Path.of("README.md")).stream()
        .filter(block -> block.startsWith("$ "));
  }

  @ParameterizedTest
  @MethodSource("samples")
  void aSampleIsAnExcerptOfWhatTheProgramPrints(String sample) {
    Command.Result result = Command.in(Path.of("")).run(Manual.callsIn(sample).get(0));
    List<String> unmatched = new ArrayList<>((result.out() + result.err()).lines().toList());

    for (String shown : sample.lines().skip(1).filter(line -> !line.strip().equals(CUT)).toList()) {
      Pattern pattern =
          Pattern.compile(
              Splitter.on(CUT)
                  .splitToStream(shown)
                  .map(Pattern::quote)
                  .collect(Collectors.joining(".*")));
      int found = Iterables.indexOf(unmatched, line -> pattern.matcher(line).matches());
      assertThat(found)
          .as(
              "%s%nin what follows; -Dgolden.rewrite records the fleet again%n%s%s",
              shown, result.out(), result.err())
          .isNotNegative();
      unmatched.subList(0, found + 1).clear();
    }
  }
}
