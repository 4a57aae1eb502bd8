package io.brprep.internal.kubernetes.values;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Points in time, as Kubernetes writes them. */
public final class Times {
  private static final Pattern OFFSET = Pattern.compile("([+-])([0-9]{2}):([0-9]{2})$");
  private static final Pattern PAST_NANOS = Pattern.compile("(\\.[0-9]{9})[0-9]+");

  private Times() {}

  /** Reads RFC 3339, whose offsets and fractions reach further than those of java.time. */
  public static Optional<Instant> parse(String text) {
    if (text.startsWith("+") || text.startsWith("-")) {
      return Optional.empty(); // java.time would read a year of more than four digits
    }
    String time = PAST_NANOS.matcher(text).replaceFirst("$1");
    Matcher offset = OFFSET.matcher(time);
    try {
      if (!offset.find()) {
        return Optional.of(OffsetDateTime.parse(time).toInstant());
      }
      Duration ahead =
          Duration.parse(offset.group(1) + "PT" + offset.group(2) + "H" + offset.group(3) + "M");
      return Optional.of(
          LocalDateTime.parse(time.substring(0, offset.start()))
              .toInstant(ZoneOffset.UTC)
              .minus(ahead));
    } catch (DateTimeException notATime) {
      return Optional.empty();
    }
  }
}
