package io.brprep.internal.kubernetes.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import com.google.common.net.InetAddresses;
import io.brprep.internal.core.Rule;
import io.brprep.internal.core.Words;
import io.brprep.internal.kubernetes.values.Times;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** String formats, with the API server's own leniencies. */
public enum Format implements Keyword {
  BYTE("base64", Format::isBase64),
  DATE("a date, such as 2026-03-01", Format::isDate),
  DATE_TIME("an RFC 3339 time, such as 2026-03-01T02:00:00Z", Format::isDateTime),
  IPV4("an IPv4 address", text -> text.contains(".") && isAddress(text)),
  PASSWORD("a password", text -> true);

  private static final Pattern BASE64 = Pattern.compile("[A-Za-z0-9+/]++={0,2}");
  private static final Pattern DAY = Pattern.compile("[0-9]{4}-[0-9]{2}-[0-9]{2}");
  private static final Pattern CLOCK =
      Pattern.compile("([01][0-9]|2[0-3])(:[0-5][0-9]){2}([^\n][0-9]+)?(z|[+-][0-9]{2}:[0-9]{2})");
  private static final Pattern LEADING_ZEROS = Pattern.compile("(?<!\\p{XDigit})0+(?=\\p{XDigit})");
  private static final Pattern ADDRESS_CHARACTERS = Pattern.compile("[\\p{XDigit}:.]+");

  private final String description;

  @SuppressWarnings("ImmutableEnumChecker") // the predicates hold no state
  private final Predicate<String> test;

  Format(String description, Predicate<String> test) {
    this.description = description;
    this.test = test;
  }

  /** The server ignores hyphens in a format's name. */
  public static Optional<Format> named(String name) {
    return Arrays.stream(values())
        .filter(format -> Words.id(format).replace("-", "").equals(name.replace("-", "")))
        .findFirst();
  }

  @Override
  public Optional<String> fault(JsonNode value) {
    return Keyword.unless(
        !value.isTextual() || test.test(value.textValue()),
        () -> Values.show(value) + " is not " + description);
  }

  @Override
  public Rule rule() {
    return Rule.WRONG_TYPE;
  }

  private static boolean isBase64(String text) {
    return text.length() % 4 == 0 && BASE64.matcher(text).matches();
  }

  private static boolean isDate(String text) {
    return DAY.matcher(text).matches() && Times.parse(text + "T00:00:00Z").isPresent();
  }

  private static boolean isDateTime(String text) {
    List<String> parts = Splitter.on('t').splitToList(text.toLowerCase(Locale.ROOT));
    return parts.size() > 1 && isDate(parts.get(0)) && CLOCK.matcher(parts.get(1)).matches();
  }

  /** Either family, with leading zeros allowed. */
  private static boolean isAddress(String text) {
    return ADDRESS_CHARACTERS.matcher(text).matches()
        && InetAddresses.isInetAddress(LEADING_ZEROS.matcher(text).replaceAll(""));
  }
}
