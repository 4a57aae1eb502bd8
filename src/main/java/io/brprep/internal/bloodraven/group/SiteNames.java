package io.brprep.internal.bloodraven.group;

import static java.util.stream.Collectors.toSet;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Finds a group's sites in what the operator writes about them. */
public final class SiteNames {
  private static final Splitter WORDS =
      Splitter.onPattern("[^\\w.-]").trimResults(CharMatcher.is('.')).omitEmptyStrings();

  private static final Splitter HOST_PARTS = Splitter.on(CharMatcher.anyOf(".:"));

  private SiteNames() {}

  /**
   * The sites that a message names by their Deployments or, if it names none, by their own names.
   */
  public static List<String> in(String message, Group group) {
    Set<String> words = WORDS.splitToStream(message).collect(toSet());
    return Stream.of(group.objectName(""), "")
        .map(
            prefix ->
                group.sitesByName().keySet().stream()
                    .filter(site -> words.contains(prefix + site))
                    .toList())
        .filter(named -> !named.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  /** Whether a host, with or without its domain and port, is one of the site's two Services. */
  public static boolean isHostOf(String host, String site, Group group) {
    String service = HOST_PARTS.split(host).iterator().next();
    return service.equalsIgnoreCase(group.objectName(site + "-internal"))
        || service.equalsIgnoreCase(group.objectName(site));
  }
}
