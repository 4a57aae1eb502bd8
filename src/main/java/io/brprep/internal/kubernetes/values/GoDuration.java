package io.brprep.internal.kubernetes.values;

import io.brprep.internal.core.Memo;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Durations as Go's {@code time.ParseDuration} reads them, exact to the nanosecond. */
public final class GoDuration {
  private static final Pattern TERM =
      Pattern.compile("(?=\\.?[0-9])0*+([0-9]{0,19}+)(?:\\.([0-9]*+))?(ns|us|µs|μs|ms|s|m|h)");
  private static final BigInteger NANOS_LIMIT = BigInteger.ONE.shiftLeft(63);

  private static final Memo<Optional<Duration>> PARSED = new Memo<>(GoDuration::read);

  private GoDuration() {}

  public static Optional<Duration> parse(String text) {
    return PARSED.apply(text);
  }

  private static Optional<Duration> read(String text) {
    boolean negative = text.startsWith("-");
    String terms = negative || text.startsWith("+") ? text.substring(1) : text;
    if (terms.equals("0")) {
      return Optional.of(Duration.ZERO);
    }
    Matcher term = TERM.matcher(terms);
    BigInteger nanos = BigInteger.ZERO;
    int position = 0;
    do {
      if (!term.region(position, terms.length()).lookingAt()) {
        return Optional.empty();
      }
      long unit = nanosOf(term.group(3));
      nanos =
          nanos
              .add(new BigInteger("0" + term.group(1)).multiply(BigInteger.valueOf(unit)))
              .add(BigInteger.valueOf(fraction(term.group(2), unit)));
      position = term.end();
    } while (position < terms.length() && nanos.compareTo(NANOS_LIMIT) <= 0);
    BigInteger signed = negative ? nanos.negate() : nanos;
    return signed.bitLength() < Long.SIZE
        ? Optional.of(Duration.ofNanos(signed.longValue()))
        : Optional.empty();
  }

  /** A short spelling that {@link #parse} reads back, such as {@code 1h30m}. */
  public static String format(Duration duration) {
    if (duration.isNegative()) {
      return "-" + format(duration.negated());
    }
    BigDecimal seconds =
        BigDecimal.valueOf(duration.toNanosPart(), 9)
            .add(BigDecimal.valueOf(duration.toSecondsPart()));
    String large =
        (duration.toHours() > 0 ? duration.toHours() + "h" : "")
            + (duration.toMinutesPart() > 0 ? duration.toMinutesPart() + "m" : "");
    return seconds.signum() == 0 && !large.isEmpty()
        ? large
        : large + seconds.stripTrailingZeros().toPlainString() + "s";
  }

  /** Go scales the fraction in floating point, and a bound can hinge on how that rounds. */
  private static long fraction(@Nullable String digits, long unit) {
    long value = 0;
    double scale = 1;
    for (int i = 0; digits != null && i < digits.length(); i++) {
      int digit = digits.charAt(i) - '0';
      if (value > (Long.MAX_VALUE - digit) / 10) {
        break;
      }
      value = value * 10 + digit;
      scale *= 10;
    }
    return (long) ((double) value * ((double) unit / scale));
  }

  private static long nanosOf(String unit) {
    return switch (unit) {
      case "h" -> 3_600_000_000_000L;
      case "m" -> 60_000_000_000L;
      case "s" -> 1_000_000_000L;
      case "ms" -> 1_000_000L;
      case "ns" -> 1L;
      default -> 1_000L;
    };
  }
}
