package io.brprep.internal.bloodraven.admission;

import static java.util.Objects.requireNonNull;

import io.brprep.internal.kubernetes.schema.Keyword;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The patterns that the field tables name, each with words for a message. */
final class Syntax {
  private static final String LABEL = "[a-z0-9]([a-z0-9-]*[a-z0-9])?";
  private static final String SHORT_LABEL = "[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?";
  private static final String DECIMAL = "(\\d+\\.?\\d*|\\.\\d+)";
  private static final String AMOUNT =
      DECIMAL + "([KMGTPE]i|[numkMGTPE]|[eE][+-]?" + DECIMAL + ")?";
  private static final String CLOCK = "\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d";
  private static final String ZONE = "(Z|[+-]([01]\\d|2[0-3]):[0-5]\\d)";
  private static final String PORT =
      "([1-9]\\d{0,3}|[1-5]\\d{4}|6[0-4]\\d{3}|65[0-4]\\d\\d|655[0-2]\\d|6553[0-5])";

  /** A path segment other than {@code .} and {@code ..}. */
  private static final String SEGMENT = "(\\.?[^/.][^/]*|\\.\\.[^/]+)";

  /** RE2's white space, which unlike Java's has no vertical tab. */
  private static final String SPACE = " \\t\\n\\f\\r";

  private static final int SHORT_TEXT = 256;

  static final Map<String, Keyword.Matches> BY_NAME =
      Map.ofEntries(
          entry("label", LABEL, "lower-case letters, digits and inner hyphens"),
          entry("oldSite", "[a-z0-9-]+", "lower-case letters, digits and hyphens"),
          entry("subdomain", LABEL + "(\\." + LABEL + ")*", "a lower-case DNS name"),
          entry(
              "objectName",
              SHORT_LABEL + "(\\." + SHORT_LABEL + ")*",
              "a lower-case DNS name, with at most 63 characters between dots"),
          entry(
              "labelValue",
              "[A-Za-z0-9]([\\w.-]*[A-Za-z0-9])?",
              "letters and digits, with - _ . only inside"),
          entry("secretKey", "[\\w.-]+", "letters, digits, - _ and ."),
          entry("quantity", "[+-]?" + AMOUNT, "a quantity, such as 500m or 16Gi"),
          entry("size", AMOUNT, "a quantity without a sign, such as 200Gi"),
          entry("binlogSize", "\\d+[kKmMgG]?", "a whole number, perhaps with K, M or G"),
          entry("chunkSize", "\\d+[kKMG]?", "a whole number, perhaps with k, K, M or G"),
          entry("second", CLOCK + ZONE, "a time in whole seconds, such as 2026-03-01T02:00:00Z"),
          entry("time", CLOCK + "(\\.\\d+)?" + ZONE, "a time, such as 2026-03-01T02:00:00Z"),
          entry("oneLine", "[^\\x00\\n\\r]*", "a single line"),
          entry("token", "[\\w-]+(\\.[\\w-]+){2}", "a token of three parts with dots between them"),
          entry(
              "directory",
              "/[\\w./-]*[\\w.-]",
              "an absolute path of letters, digits, - _ and . with no slash at its end"),
          entry("subPath", "(" + SEGMENT + "|\\.)?(/(" + SEGMENT + "|\\.)?)*", "a path without .."),
          entry(
              "prefix",
              "/?(" + SEGMENT + "(/" + SEGMENT + ")*)?/?",
              "a path without empty, . or .. segments"),
          entry("hostPort", "[A-Za-z0-9.-]+:\\d{1,5}", "a host and port, such as operator:8082"),
          entry(
              "url",
              "https?://[^/?#@" + SPACE + "]+(/[^?#" + SPACE + "]*)?",
              "an http or https URL without a user, query or fragment"),
          entry(
              "origin",
              "(https?://([^/?#@:\\[\\]" + SPACE + "]+|\\[[\\da-fA-F:.]+\\])(:" + PORT + ")?/?)?",
              "an http or https URL with only a host and a port"));

  private Syntax() {}

  static Keyword named(String name) {
    return requireNonNull(BY_NAME.get(name), name);
  }

  /** The JDK's engine is several times faster, but on a long text only RE2 stays linear. */
  private static Map.Entry<String, Keyword.Matches> entry(
      String name, String regex, String description) {
    Keyword.Matches linear = Keyword.Matches.of("^(?:" + regex + ")$", description);
    Predicate<String> fast = Pattern.compile(regex).asMatchPredicate();
    Predicate<String> test =
        text -> (text.length() <= SHORT_TEXT ? fast : linear.test()).test(text);
    return Map.entry(name, new Keyword.Matches(linear.regex(), test, description));
  }
}
