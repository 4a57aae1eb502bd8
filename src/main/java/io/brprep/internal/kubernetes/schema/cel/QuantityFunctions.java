package io.brprep.internal.kubernetes.schema.cel;

import static dev.cel.common.types.SimpleType.BOOL;
import static dev.cel.common.types.SimpleType.DOUBLE;
import static io.brprep.internal.kubernetes.schema.cel.CelOverload.INT;
import static io.brprep.internal.kubernetes.schema.cel.CelOverload.TEXT;
import static io.brprep.internal.kubernetes.schema.cel.CelOverload.global;
import static io.brprep.internal.kubernetes.schema.cel.CelOverload.member;

import dev.cel.common.types.CelType;
import dev.cel.common.types.OpaqueType;
import io.brprep.internal.kubernetes.values.Quantity;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Kubernetes' CEL library for quantities. */
final class QuantityFunctions {
  private static final CelType TYPE = OpaqueType.create("kubernetes.Quantity");
  private static final CelOverload.Parameter<Amount> AMOUNT =
      new CelOverload.Parameter<>(TYPE, Amount.class);

  private static final Pattern PARTS = Pattern.compile("[+-]?0*+([0-9]*+)\\.?([0-9]*+)(.*)");

  private QuantityFunctions() {}

  /**
   * A quantity.
   *
   * @param integral whether Go holds it in whole units, which depends on how it was written: 1 and
   *     1.5k are, but 1000m and 1.5Ki are not
   */
  private record Amount(BigDecimal value, boolean integral) {
    Amount plus(Amount other) {
      return new Amount(value.add(other.value), integral && other.integral);
    }

    Amount negate() {
      return new Amount(value.negate(), integral);
    }

    long compare(Amount other) {
      return value.compareTo(other.value);
    }

    boolean isInteger() {
      return integral && value.toBigInteger().bitLength() < Long.SIZE;
    }

    long asInteger() {
      if (!isInteger()) {
        throw EvaluationException.failed("the quantity is not an integer");
      }
      return value.longValue();
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Amount amount && compare(amount) == 0;
    }

    @Override
    public int hashCode() {
      return value.stripTrailingZeros().hashCode();
    }
  }

  static List<CelOverload> overloads() {
    return List.of(
        global("quantity", TEXT, TYPE, QuantityFunctions::quantity),
        global("isQuantity", TEXT, BOOL, text -> parse(text).isPresent()),
        global("sign", AMOUNT, INT.type(), amount -> (long) amount.value().signum()),
        member("sign", AMOUNT, INT.type(), amount -> (long) amount.value().signum()),
        member("isInteger", AMOUNT, BOOL, Amount::isInteger),
        member("asInteger", AMOUNT, INT.type(), Amount::asInteger),
        member("asApproximateFloat", AMOUNT, DOUBLE, amount -> amount.value().doubleValue()),
        member("compareTo", AMOUNT, AMOUNT, INT.type(), Amount::compare),
        member("isGreaterThan", AMOUNT, AMOUNT, BOOL, (a, b) -> a.compare(b) > 0),
        member("isLessThan", AMOUNT, AMOUNT, BOOL, (a, b) -> a.compare(b) < 0),
        member("add", AMOUNT, AMOUNT, TYPE, Amount::plus),
        member("add", AMOUNT, INT, TYPE, (a, b) -> a.plus(whole(b))),
        member("sub", AMOUNT, AMOUNT, TYPE, (a, b) -> a.plus(b.negate())),
        member("sub", AMOUNT, INT, TYPE, (a, b) -> a.plus(whole(b).negate())));
  }

  private static Amount whole(long value) {
    return new Amount(BigDecimal.valueOf(value), true);
  }

  private static Amount quantity(String text) {
    return parse(text).orElseThrow(() -> EvaluationException.isNot(text, "a quantity"));
  }

  private static Optional<Amount> parse(String text) {
    Matcher parts = PARTS.matcher(text);
    if (text.isEmpty() || !parts.matches()) {
      return Optional.empty();
    }
    // Go reads a missing number as zero, which only the schema's usual pattern rules out.
    String whole = parts.group(1).isEmpty() ? "0" : parts.group(1);
    String fraction = parts.group(2);
    String suffix = parts.group(3);
    return Quantity.parse((text.startsWith("-") ? "-" : "") + whole + "." + fraction + suffix)
        .map(quantity -> new Amount(quantity.amount(), isIntegral(whole, fraction, suffix)));
  }

  /** Go's own estimate of whether the digits fit 64 bits. */
  private static boolean isIntegral(String whole, String fraction, String suffix) {
    if (suffix.endsWith("i")) {
      int power = "KMGTPE".indexOf(suffix.charAt(0)) + 1;
      return fraction.isEmpty() && whole.length() + 3 * power < 15;
    }
    int exponent = -Quantity.parse("1" + suffix).orElseThrow().amount().scale();
    return whole.length() + fraction.length() <= 18 && exponent >= fraction.length();
  }
}
