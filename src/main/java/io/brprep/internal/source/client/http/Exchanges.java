package io.brprep.internal.source.client.http;

import com.google.common.base.Strings;
import io.fabric8.kubernetes.client.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * Sees how each request was answered: logs it, without any header, and keeps its warnings and its
 * date.
 */
public final class Exchanges {
  private static final int MOST_WARNINGS = 100;

  /** Such as {@code 299 - "v1 is deprecated"}. kubectl shows no other code either. */
  private static final Pattern WARNING =
      Pattern.compile("(?<![^ ,])299 \\S++ \"((?:[^\"\\\\]++|\\\\.)*+)\"");

  private final Consumer<String> log;
  private final SortedSet<String> warnings = new TreeSet<>();
  private Optional<Instant> serverTime = Optional.empty();

  public Exchanges(Consumer<String> log) {
    this.log = log;
  }

  public synchronized void answered(String url, HttpResponse<?> head, Duration took) {
    log.accept("GET " + url + " " + head.code() + " in " + took.toMillis() + " ms");
    serverTime = Optional.of(date(head));
    for (String header : head.headers("Warning")) {
      WARNING
          .matcher(header)
          .results()
          .takeWhile(unused -> warnings.size() < MOST_WARNINGS)
          .forEach(match -> warnings.add(match.group(1).replaceAll("\\\\(.)", "$1")));
    }
  }

  public synchronized void failed(String url, Throwable failure, Duration took) {
    log.accept("GET " + url + " failed in " + took.toMillis() + " ms: " + Causes.describe(failure));
  }

  /** The server's clock at its latest answer. */
  public synchronized Optional<Instant> serverTime() {
    return serverTime;
  }

  /** This machine's clock stands in behind a gateway that drops the header. */
  private static Instant date(HttpResponse<?> head) {
    try {
      return DateTimeFormatter.RFC_1123_DATE_TIME.parse(
          Strings.nullToEmpty(head.header("Date")), Instant::from);
    } catch (DateTimeParseException noDate) {
      return Instant.now();
    }
  }

  public synchronized List<String> warnings() {
    return List.copyOf(warnings);
  }
}
