package io.brprep.internal.bloodraven.change;

import io.brprep.internal.core.FieldPath;
import io.brprep.internal.kubernetes.values.Quantity;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The quantities in a site's and the sidecar's resources. The operator hashes them as Go holds
 * them, which is mostly with their text, so another spelling of the same amount is drift. This is
 * deduced from the operator's code and was not observed.
 */
public final class HashedQuantity {
  private static final Pattern FIELDS =
      Pattern.compile("spec\\.(?:sites\\[]\\.resources|sidecarResources|sidecar\\.resources)\\..*");
  private static final Pattern WHOLE_BINARY = Pattern.compile("\\+?([0-9]{1,18})[KMGTPE]i");
  private static final Pattern BINARY_FRACTION = Pattern.compile("\\+?[0-9]*+\\.[0-9]++[KMGTPE]i");
  private static final Pattern DECIMAL =
      Pattern.compile("\\+?([0-9]{1,18}(?:\\.[0-9]{0,9})?|\\.[0-9]{1,9})([numkMGTPE]?)");
  private static final String DECIMAL_SUFFIXES = "num kMGTPE";
  private static final BigInteger THOUSAND = BigInteger.valueOf(1000);

  private HashedQuantity() {}

  public static boolean isHashed(FieldPath field) {
    return FIELDS.matcher(field.shape()).matches();
  }

  /** A binary fraction such as 1.5Gi is held behind a pointer, whose address enters the hash. */
  public static boolean neverHashesAlike(String text) {
    return BINARY_FRACTION.matcher(text).matches();
  }

  /** A value that two spellings share only if they hash alike. */
  static Object fingerprint(String text) {
    // Go keeps a quantity's text only if it takes that text for the canonical one.
    Matcher binary = WHOLE_BINARY.matcher(text);
    if (binary.matches() && Long.parseLong(binary.group(1)) % 8 == 0) {
      return Quantity.parse(text);
    }
    Matcher decimal = DECIMAL.matcher(text);
    if (!decimal.matches()) {
      return text;
    }
    var number = new BigDecimal(decimal.group(1));
    int power = decimal.group(2).isEmpty() ? 0 : DECIMAL_SUFFIXES.indexOf(decimal.group(2)) - 3;
    BigDecimal digitsAndScale = number.scaleByPowerOfTen(3 * power);
    boolean canonical =
        digitsAndScale.scale() % 3 == 0
            && number.compareTo(BigDecimal.ONE) >= 0
            && number.unscaledValue().mod(THOUSAND).signum() != 0;
    return canonical ? text : digitsAndScale;
  }
}
