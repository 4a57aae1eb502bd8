package io.brprep.internal.kubernetes.values;

import java.util.regex.Pattern;

/** Kubernetes' syntax for names and labels. */
public final class Names {
  private static final String LABEL = "[a-z0-9](?:[-a-z0-9]*[a-z0-9])?";
  private static final Pattern DNS_LABEL = Pattern.compile(LABEL);
  private static final Pattern SUBDOMAIN = Pattern.compile(LABEL + "(?:\\." + LABEL + ")*");
  private static final Pattern WORD = Pattern.compile("[A-Za-z0-9](?:[-\\w.]*[A-Za-z0-9])?");

  private Names() {}

  public static boolean isDnsLabel(String text) {
    return text.length() <= 63 && DNS_LABEL.matcher(text).matches();
  }

  public static boolean isSubdomain(String text) {
    return text.length() <= 253 && SUBDOMAIN.matcher(text).matches();
  }

  /** A label key, annotation key or finalizer: a word, perhaps behind a subdomain and a slash. */
  public static boolean isQualifiedName(String text) {
    int slash = text.indexOf('/');
    return (slash < 0 || isSubdomain(text.substring(0, slash)))
        && isWord(text.substring(slash + 1));
  }

  public static boolean isLabelValue(String text) {
    return text.isEmpty() || isWord(text);
  }

  private static boolean isWord(String text) {
    return text.length() <= 63 && WORD.matcher(text).matches();
  }
}
