package io.brprep.internal.kubernetes.values;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimesTest {
  @ParameterizedTest
  @CsvSource({
    "2026-03-01T02:00:00Z, 2026-03-01T02:00:00Z",
    "2026-03-01T02:00:00+05:30, 2026-02-28T20:30:00Z",
    "2026-03-01T02:00:00-00:30, 2026-03-01T02:30:00Z",
    "2026-03-01T02:00:00+23:59, 2026-02-28T02:01:00Z",
    "2028-02-29T02:00:00.1234567891Z, 2028-02-29T02:00:00.123456789Z"
  })
  void readsTheInstant(String text, Instant instant) {
    assertThat(Times.parse(text)).contains(instant);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "+01:00",
        "2026-03-01",
        "2026-03-01T02:00:00",
        "2026-02-30T02:00:00Z",
        "2026-03-01T24:00:01Z",
        "2026-03-01T02:00:60Z",
        "2026-03-01T02:00:00Z\n"
      })
  void refusesWhatNamesNoInstant(String text) {
    assertThat(Times.parse(text)).isEmpty();
  }
}
