package io.brprep.internal.kubernetes.values;

import io.brprep.internal.core.Memo;
import io.brprep.internal.core.Spelling;
import io.brprep.internal.core.TimeZones;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Says why a Kubernetes CronJob would refuse a schedule or a time zone. Java's cron libraries
 * follow Unix, Quartz or Spring, and each of those takes schedules that Kubernetes does not, such
 * as weekday 7.
 */
public final class CronSchedule {
  private static final String EVERY = "@every ";
  private static final List<String> DESCRIPTORS =
      List.of("@yearly", "@annually", "@monthly", "@weekly", "@daily", "@midnight", "@hourly");
  private static final List<Field> FIELDS =
      List.of(
          new Field("minute", 0, 59, List.of()),
          new Field("hour", 0, 23, List.of()),
          new Field("day of the month", 1, 31, List.of()),
          new Field(
              "month",
              1,
              12,
              List.of("jan feb mar apr may jun jul aug sep oct nov dec".split(" "))),
          new Field("weekday", 0, 6, List.of("sun mon tue wed thu fri sat".split(" "))));
  private static final Pattern WORD = Pattern.compile("\\P{IsWhite_Space}+");
  private static final Pattern NUMBER = Pattern.compile("\\+?0*\\d{1,18}");

  private static final Memo<Optional<String>> FAULTS = new Memo<>(CronSchedule::findFault);

  private CronSchedule() {}

  /** What is wrong with a schedule, such as "the hour 25 is not between 0 and 23". */
  public static Optional<String> fault(String schedule) {
    return FAULTS.apply(schedule);
  }

  private static Optional<String> findFault(String schedule) {
    if (schedule.contains("TZ")) {
      return Optional.of("a time zone belongs in timeZone, not in the schedule");
    }
    if (schedule.startsWith("@")) {
      return descriptorFault(schedule);
    }
    List<String> words = WORD.matcher(schedule).results().map(MatchResult::group).toList();
    if (words.size() != FIELDS.size()) {
      return Optional.of(
          "a schedule has 5 fields (minute, hour, day, month, weekday), not " + words.size());
    }
    return IntStream.range(0, FIELDS.size())
        .mapToObj(i -> FIELDS.get(i).fault(words.get(i)))
        .flatMap(Optional::stream)
        .findFirst();
  }

  /** What is wrong with a time zone, such as "CEST is not an IANA time zone". */
  public static Optional<String> timeZoneFault(String zone) {
    if (TimeZones.IANA.contains(zone)) {
      return Optional.empty();
    }
    if (zone.isEmpty()) {
      return Optional.of("the time zone is empty");
    }
    // A short name is an abbreviation, and its neighbour in spelling is another part of the world.
    String hint = Spelling.hint(Spelling.nearest(zone, TimeZones.IANA, zone.length() < 8 ? 0 : 2));
    return Optional.of(zone + " is not an IANA time zone" + hint);
  }

  private static Optional<String> descriptorFault(String schedule) {
    if (schedule.startsWith(EVERY)) {
      return GoDuration.parse(schedule.substring(EVERY.length())).isPresent()
          ? Optional.empty()
          : Optional.of("@every needs a duration such as 90m or 24h");
    }
    return DESCRIPTORS.contains(schedule)
        ? Optional.empty()
        : Optional.of(
            "'%s' is not one of %s or @every DURATION"
                .formatted(schedule, String.join(", ", DESCRIPTORS)));
  }

  private static long number(String text) {
    return NUMBER.matcher(text).matches() ? Long.parseLong(text) : -1;
  }

  /** One of the five fields. Its first name stands for {@code min}. */
  private record Field(String label, int min, int max, List<String> names) {
    Optional<String> fault(String list) {
      return Stream.of(list.split(","))
          .filter(item -> !item.isEmpty())
          .flatMap(item -> itemFault(item).stream())
          .findFirst();
    }

    private Optional<String> itemFault(String item) {
      String[] rangeAndStep = item.split("/", 2);
      if (rangeAndStep.length == 2 && number(rangeAndStep[1]) < 1) {
        return Optional.of("the step in the %s %s is not a positive number".formatted(label, item));
      }
      String[] ends = rangeAndStep[0].split("-", 2);
      if (ends[0].equals("*") || ends[0].equals("?")) {
        return Optional.empty();
      }
      long first = value(ends[0]);
      long last = value(ends[ends.length - 1]);
      if (Math.min(first, last) < min || Math.max(first, last) > max) {
        return Optional.of("the " + label + " " + item + " is not between " + min + " and " + max);
      }
      return first > last
          ? Optional.of("the %s range %s runs backwards".formatted(label, item))
          : Optional.empty();
    }

    private long value(String text) {
      int index = names.indexOf(text.toLowerCase(Locale.ROOT));
      return index >= 0 ? min + index : number(text);
    }
  }
}
