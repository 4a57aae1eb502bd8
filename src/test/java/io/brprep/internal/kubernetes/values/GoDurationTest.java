package io.brprep.internal.kubernetes.values;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GoDurationTest {
  @ParameterizedTest
  @CsvSource({
    "0, 0",
    "-0, 0",
    "1500ms, 1500000000",
    "1.5s, 1500000000",
    "5.s, 5000000000",
    ".5m, 30000000000",
    "+45s, 45000000000",
    "-1s1m, -61000000000",
    "020s, 20000000000",
    "1us1µs1μs, 3000",
    "0.9ns, 0",
    "0.3333333333333333333h, 1200000000000",
    "00000000000000000000001ns, 1",
    "9223372036854775807ns, 9223372036854775807",
    "-9223372036854775808ns, -9223372036854775808"
  })
  void readsWhatGoReads(String text, long nanos) {
    assertThat(GoDuration.parse(text)).contains(Duration.ofNanos(nanos));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "-",
        "45",
        "00",
        "1d",
        "45S",
        "20sec",
        " 1s",
        "1s ",
        "1 s",
        ".s",
        "s",
        "1m-1s",
        "1e3s",
        "1s5",
        "١s",
        "9223372036854775808ns",
        "2562048h",
        "2562047h2562047h"
      })
  void refusesWhatGoRefuses(String text) {
    assertThat(GoDuration.parse(text)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"0s, 0s", "90m, 1h30m", "3600s, 1h", "61.5s, 1m1.5s", "-5ms, -0.005s"})
  void formatsBriefly(String text, String formatted) {
    assertThat(GoDuration.parse(text).map(GoDuration::format)).contains(formatted);
  }

  @Test
  void readsBackWhatItFormats() {
    new Random(1)
        .longs(2000)
        .mapToObj(nanos -> Duration.ofNanos(nanos >> (nanos & 63)))
        .forEach(each -> assertThat(GoDuration.parse(GoDuration.format(each))).contains(each));
  }
}
