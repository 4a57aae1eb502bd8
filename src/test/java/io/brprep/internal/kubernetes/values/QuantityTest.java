package io.brprep.internal.kubernetes.values;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QuantityTest {
  @ParameterizedTest
  @CsvSource({
    "4000m, 4",
    "+.5, 0.5",
    "5., 5",
    "-1.5Ki, -1536",
    "204800Mi, 214748364800",
    "200G, 200000000000",
    "1n, 0.000000001",
    "1u, 0.000001",
    "1E, 1000000000000000000",
    "1E3, 1000",
    "1e-3, 0.001",
    "0.1n, 0.000000001",
    "1e-999999999, 0.000000001",
    "8Ei, 9223372036854775807"
  })
  void readsTheAmount(String text, BigDecimal amount) {
    assertThat(Quantity.parse(text)).contains(new Quantity(amount));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "8GB", "8gi", "1K", "1ki", "1 Gi", "1e1.5", "1e", "1..2", "0x10", "1\n"})
  void refusesWhatKubernetesRefuses(String text) {
    assertThat(Quantity.parse(text)).isEmpty();
  }

  @Test
  void comparesByAmountAndNotBySpelling() {
    assertThat(quantity("200Gi")).isEqualTo(quantity("204800Mi")).isGreaterThan(quantity("200G"));
  }

  @ParameterizedTest
  @CsvSource({
    "0.0001, 3, 1",
    "1500m, 0, 2",
    "2, 3, 2000",
    "-1, 0, 0",
    "1e999, 3, 9223372036854775807"
  })
  void scalesUpwardsAndWithinALong(String text, int decimals, long scaled) {
    assertThat(quantity(text).scaled(decimals)).isEqualTo(scaled);
  }

  private static Quantity quantity(String text) {
    return Quantity.parse(text).orElseThrow();
  }
}
