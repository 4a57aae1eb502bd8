package io.brprep.internal.bloodraven.health;

import static java.util.stream.Collectors.joining;

import java.util.stream.Stream;

/** Puts evidence into a sentence. */
final class Quoting {
  private Quoting() {}

  /** The operator's or Kubernetes' own words behind a colon, or nothing if there are none. */
  static String saying(String message) {
    return message.isEmpty() ? "" : ": " + message;
  }

  /** Those of the details that are not empty in brackets, or nothing. */
  static String bracket(String... details) {
    String text = Stream.of(details).filter(each -> !each.isEmpty()).collect(joining(", "));
    return text.isEmpty() ? "" : " (" + text + ")";
  }
}
