package io.brprep.internal.core;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A check that gave no answer, or only part of one. It never counts as a pass.
 *
 * @param closesGate whether a reject or a defect may hide behind it, as behind any SKIP
 * @param waived whether the user has accepted that it gave no answer, so that it misses no
 *     threshold
 */
public record Unchecked(
    String id, Gap.Cause cause, String reason, boolean closesGate, boolean waived) {
  /** The id under which a version of the API is reported that this release does not know. */
  public static final String API_VERSION = "api-version";

  /** The id under which a run says that it applied the nine rules alone. */
  public static final String ADMISSION = "admission";

  public Unchecked {
    assert isId(id) : "add " + id + " to UncheckedTopic, so that --explain knows it";
  }

  public Unchecked(String id, Gap.Cause cause, String reason) {
    this(id, cause, reason, cause.isSkip(), false);
  }

  /** Every id that an entry can have, which are also those that {@code --ignore} takes. */
  public static List<String> ids() {
    return Stream.concat(
            Arrays.stream(Rule.values()).map(Rule::id),
            Arrays.stream(UncheckedTopic.values()).map(UncheckedTopic::id))
        .toList();
  }

  public static boolean isId(String id) {
    return Rule.withId(id).isPresent() || UncheckedTopic.withId(id).isPresent();
  }

  /** A value that does not tell, such as a tag without a version, may hide the rule's defect. */
  public static Unchecked of(Rule rule, Collection<Gap> gaps) {
    Unchecked entry = of(rule.id(), gaps);
    boolean untold = entry.cause == Gap.Cause.UNTELLING || entry.cause == Gap.Cause.UNTRIED;
    return untold && rule.severity() == Severity.DEFECT ? entry.closingGate() : entry;
  }

  public static Unchecked of(String id, Gap gap) {
    return new Unchecked(id, gap.cause(), gap.describe());
  }

  /** One entry for all the gaps of a check, with each reason said once. */
  public static Unchecked of(String id, Collection<Gap> gaps) {
    return new Unchecked(
        id,
        gaps.stream().map(Gap::cause).max(Comparator.naturalOrder()).orElseThrow(),
        Gap.describe(gaps));
  }

  public Unchecked closingGate() {
    return new Unchecked(id, cause, reason, true, waived);
  }

  public Unchecked waivedIf(boolean accepted) {
    return accepted ? new Unchecked(id, cause, reason, closesGate, true) : this;
  }

  public Unchecked adding(String clause) {
    return new Unchecked(id, cause, reason + "; " + clause, closesGate, waived);
  }

  public boolean isSkip() {
    return cause.isSkip();
  }

  /** Whether the change may be other than the report says. */
  public boolean concealsChange() {
    return cause != Gap.Cause.NOT_GIVEN && isTopicConcealing(UncheckedTopic.Conceals.CHANGE);
  }

  /** Whether a finding of this severity, or a worse one, may have been missed. */
  public boolean concealsFinding(Severity least) {
    Optional<Rule> rule = Rule.withId(id);
    if (rule.isEmpty()) {
      return isSkip() && isTopicConcealing(UncheckedTopic.Conceals.REJECTS);
    }
    boolean counts = isSkip() || cause == Gap.Cause.UNTRIED || comparesVersions(rule.get());
    return counts && rule.get().severity().isAtLeast(least);
  }

  /** Whether something may hold the rollout unseen. */
  public boolean concealsBlocker() {
    return isSkip()
        && (isTopicConcealing(UncheckedTopic.Conceals.BLOCKERS)
            || id.equals(Rule.ROLLOUT_IN_PROGRESS.id())
            || id.equals(Rule.ROLLOUT_STALLED.id()));
  }

  private static boolean comparesVersions(Rule rule) {
    return rule == Rule.VERSION_DOWNGRADE
        || rule == Rule.VERSION_SKIPS_LTS
        || rule == Rule.VERSION_ONE_WAY;
  }

  private boolean isTopicConcealing(UncheckedTopic.Conceals what) {
    return UncheckedTopic.withId(id).filter(topic -> topic.conceals() == what).isPresent();
  }
}
