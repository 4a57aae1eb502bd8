package io.brprep.internal.core;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** What could not be found out, and why. */
public record Gap(Cause cause, String what, String why) {
  /** Why a fact is unknown. */
  public enum Cause {
    /** The run was not given the source: no cluster, no status, no stored group. */
    NOT_GIVEN,
    /** The value was read but does not tell, as an image without a version. */
    UNTELLING,
    /** The change brings a value that only a trial can judge, so it may bring a defect. */
    UNTRIED,
    /** The value was read, but is older than what it describes. */
    STALE,
    /**
     * The run has not read it. The pipeline reads what an assessment asks for, and assesses again.
     */
    UNREAD,
    FORBIDDEN,
    UNAUTHORIZED,
    FAILED;

    /** Whether brprep tried and did not succeed, which is what a SKIP line reports. */
    public boolean isSkip() {
      return this != NOT_GIVEN && this != UNTELLING && this != UNTRIED;
    }
  }

  public static Gap offline(String what) {
    return new Gap(Cause.NOT_GIVEN, what, "no cluster was read");
  }

  public static Gap unread(String what) {
    return new Gap(Cause.UNREAD, what, "it was not read");
  }

  /** Several gaps, with each reason said once. */
  public static String describe(Collection<Gap> gaps) {
    Map<String, Set<String>> whatByWhy = new LinkedHashMap<>();
    gaps.forEach(
        gap -> whatByWhy.computeIfAbsent(gap.why(), why -> new LinkedHashSet<>()).add(gap.what()));
    return whatByWhy.entrySet().stream()
        .map(entry -> entry.getKey() + " (" + String.join(", ", entry.getValue()) + ")")
        .collect(joining("; "));
  }

  public String describe() {
    return why + " (" + what + ")";
  }
}
