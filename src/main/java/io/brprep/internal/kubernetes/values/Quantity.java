package io.brprep.internal.kubernetes.values;

import io.brprep.internal.core.Memo;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A Kubernetes quantity. Spellings of one amount, such as 4 and 4000m, are equal. */
public record Quantity(BigDecimal amount) implements Comparable<Quantity> {
  public static final Quantity ZERO = new Quantity(BigDecimal.ZERO);

  private static final Pattern SYNTAX =
      Pattern.compile(
          "([+-]?(?:[0-9]++\\.?[0-9]*+|\\.[0-9]++))"
              + "(?:([KMGTPE])i|[eE]([+-]?0*[0-9]{1,9})|([numkMGTPE]))?");
  private static final int MAX_LENGTH = 1024;
  private static final int MAX_EXPONENT = 2 * MAX_LENGTH;
  private static final BigDecimal LARGEST_BINARY = BigDecimal.valueOf(Long.MAX_VALUE);
  private static final Memo<Optional<Quantity>> PARSED = new Memo<>(Quantity::read);

  public Quantity {
    amount = amount.stripTrailingZeros();
  }

  public static Quantity of(long amount) {
    return new Quantity(BigDecimal.valueOf(amount));
  }

  public static Optional<Quantity> parse(String text) {
    return PARSED.apply(text);
  }

  private static Optional<Quantity> read(String text) {
    Matcher parts = SYNTAX.matcher(text);
    if (text.length() > MAX_LENGTH || !parts.matches()) {
      return Optional.empty();
    }
    var amount = new BigDecimal(parts.group(1));
    if (parts.group(2) != null) {
      int power = "KMGTPE".indexOf(parts.group(2)) + 1;
      amount = amount.multiply(BigDecimal.valueOf(1L << (10 * power)));
      amount = amount.min(LARGEST_BINARY).max(LARGEST_BINARY.negate());
    } else if (parts.group(3) != null) {
      // Far past any real amount; the bound keeps arithmetic cheap.
      int exponent = Integer.parseInt(parts.group(3));
      amount = amount.scaleByPowerOfTen(Math.max(-MAX_EXPONENT, Math.min(MAX_EXPONENT, exponent)));
    } else if (parts.group(4) != null) {
      amount = amount.scaleByPowerOfTen(3 * ("num kMGTPE".indexOf(parts.group(4)) - 3));
    }
    // Kubernetes keeps nine decimals and rounds the rest away from zero.
    return Optional.of(
        new Quantity(amount.scale() > 9 ? amount.setScale(9, RoundingMode.UP) : amount));
  }

  public boolean isAbove(Quantity other) {
    return compareTo(other) > 0;
  }

  /** The amount in units of 10^-decimals, rounded up as the scheduler does, and capped. */
  public long scaled(int decimals) {
    return amount
        .scaleByPowerOfTen(decimals)
        .min(BigDecimal.valueOf(Long.MAX_VALUE))
        .max(BigDecimal.ZERO)
        .setScale(0, RoundingMode.CEILING)
        .longValueExact();
  }

  @Override
  public int compareTo(Quantity other) {
    return amount.compareTo(other.amount);
  }
}
