package io.brprep.internal.bloodraven.admission;

import com.google.common.base.Splitter;
import io.brprep.internal.core.Finding;
import io.brprep.internal.core.Rule;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Puts the nine rules first, once each, and keeps other findings from repeating them. */
final class CoreRuleFindings {
  /** The schema errors that say, at the same field, what a rule says. */
  private static final Map<Rule, Set<Rule>> RESTATED =
      Map.of(
          Rule.CREDENTIALS_MODE, Set.of(Rule.MISSING_FIELD),
          Rule.SITE_COUNT, Set.of(Rule.MISSING_FIELD, Rule.INVALID_VALUE),
          Rule.SITE_NAMES, Set.of(Rule.DUPLICATE_ENTRY),
          Rule.PEER_INTERVAL, Set.of(Rule.INVALID_VALUE),
          Rule.LEASE_MINIMUM, Set.of(Rule.INVALID_VALUE));

  /** The rules cannot run if one of these is missing or mistyped, which must not be a pass. */
  private static final Set<String> READ_BY_RULES = Set.of("spec", "spec.sites[]", "spec.sidecar");

  private static final Set<Rule> UNREADABLE = Set.of(Rule.MISSING_FIELD, Rule.WRONG_TYPE);

  private static final Set<Rule> MINIMUMS = Set.of(Rule.PEER_INTERVAL, Rule.LEASE_MINIMUM);
  private static final Splitter WORDS = Splitter.onPattern("\\W+").omitEmptyStrings();

  private CoreRuleFindings() {}

  /** Of a bundled definition's findings, those of the nine rules alone. */
  static List<Finding> only(List<Finding> findings) {
    Stream<Finding> unreadable =
        findings.stream()
            .filter(
                finding ->
                    UNREADABLE.contains(finding.rule())
                        && READ_BY_RULES.contains(finding.field().shape()));
    return Stream.concat(firstOfEach(findings).stream(), unreadable).toList();
  }

  /** All of a bundled definition's findings. */
  static List<Finding> first(List<Finding> findings) {
    return merge(firstOfEach(findings), findings);
  }

  /**
   * A supplied definition's findings, in the fixed words where they are among the nine. A rule that
   * only the bundled definition has is dropped, because the server would admit the group.
   */
  static List<Finding> confirmedBy(List<Finding> supplied, List<Finding> bundled) {
    return merge(
        firstOfEach(bundled).stream()
            .filter(core -> supplied.stream().anyMatch(other -> restates(other, core)))
            .toList(),
        supplied);
  }

  private static List<Finding> merge(List<Finding> nine, List<Finding> all) {
    Stream<Finding> rest =
        all.stream()
            .filter(other -> !other.rule().isCore())
            .filter(other -> nine.stream().noneMatch(core -> restates(other, core)));
    return Stream.concat(nine.stream(), rest).distinct().toList();
  }

  private static List<Finding> firstOfEach(List<Finding> findings) {
    Map<Rule, Finding> first = new EnumMap<>(Rule.class);
    findings.stream()
        .filter(finding -> finding.rule().isCore())
        .forEach(finding -> first.putIfAbsent(finding.rule(), finding));
    return List.copyOf(first.values());
  }

  private static boolean restates(Finding other, Finding core) {
    if (other.rule() == Rule.DEFINITION_RULE) {
      // A definition's message differs from the fixed one in its quotes and paths, if at all;
      // only a timer's minimum may be worded as a range, at the timer's own field.
      List<String> fixed = WORDS.splitToList(core.message());
      List<String> said = WORDS.splitToList(other.message());
      return said.containsAll(fixed)
          || (MINIMUMS.contains(core.rule())
              && other.field().equals(core.field())
              && said.contains(fixed.get(fixed.size() - 1)));
    }
    return RESTATED.getOrDefault(core.rule(), Set.of()).contains(other.rule())
        && (core.rule() == Rule.SITE_NAMES
            ? other.field().shape().equals(core.field().shape())
            : other.field().equals(core.field()));
  }
}
