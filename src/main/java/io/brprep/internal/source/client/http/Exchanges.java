package io.brprep.internal.source.client.http;

import io.fabric8.kubernetes.client.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Sees how each request was answered: logs it, without any header, and keeps its warnings. */
public final class Exchanges {
  private static final int MOST_WARNINGS = 100;

  /** Such as {@code 299 - "v1 is deprecated"}. kubectl shows no other code either. */
  private static final Pattern WARNING =
      Pattern.compile("(?<![^ ,])299 \\S++ \"((?:[^\"\\\\]++|\\\\.)*+)\"");

  private final Consumer<String> log;
  private final SortedSet<String> warnings = new TreeSet<>();

  public Exchanges(Consumer<String> log) {
    this.log = log;
  }

  public synchronized void answered(String url, HttpResponse<?> head, Duration took) {
    log.accept("GET " + url + " " + head.code() + " in " + took.toMillis() + " ms");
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

  public synchronized List<String> warnings() {
    return List.copyOf(warnings);
  }
}
