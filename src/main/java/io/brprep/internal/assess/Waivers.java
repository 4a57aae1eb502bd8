package io.brprep.internal.assess;

import static com.google.common.collect.ImmutableSet.toImmutableSet;

import com.google.common.base.Splitter;
import io.brprep.internal.assess.proposal.Options;
import io.brprep.internal.assess.proposal.Proposal;
import io.brprep.internal.core.Rule;
import io.brprep.internal.core.Severity;
import io.brprep.internal.core.Unchecked;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;

/**
 * Decides which findings of one group are suppressed. The annotation travels with the change, so
 * whoever writes the change could waive anything with it. It therefore never waives a defect that
 * the change brings to a stored group.
 *
 * @param ignored the ids that the user named
 * @param annotated the ids in the group's annotation; an unknown one may be a later release's
 * @param compared whether there is a stored group, and a change is held against it
 */
public record Waivers(
    Set<String> ignored, Set<String> annotated, boolean compared, boolean newOnly) {
  private static final String ANNOTATION = "brprep/ignore";
  private static final Splitter IDS = Splitter.onPattern("[,\\s]").omitEmptyStrings();

  public static Waivers of(Proposal proposal, Options options) {
    String annotation = proposal.group().metadata().annotations().getOrDefault(ANNOTATION, "");
    return new Waivers(
        options.ignored(),
        IDS.splitToStream(annotation).collect(toImmutableSet()),
        proposal.change().isPresent(),
        options.newOnly());
  }

  /**
   * What suppresses a finding, if anything does.
   *
   * @param isOld whether the stored group has the finding too; asked at most once
   */
  public Optional<Waiver> of(Rule rule, BooleanSupplier isOld) {
    if (ignored.contains(rule.id())) {
      return Optional.of(Waiver.IGNORED);
    }
    if (annotated.contains(rule.id())) {
      return annotationAlwaysWaives(rule) || isOld.getAsBoolean()
          ? Optional.of(Waiver.ANNOTATED)
          : Optional.empty();
    }
    return newOnly && compared && isOld.getAsBoolean()
        ? Optional.of(Waiver.NOT_NEW)
        : Optional.empty();
  }

  /**
   * Whether it is accepted that a check gave no answer. The annotation accepts no SKIP of a defect.
   *
   * @param isOld whether the check gives no answer for the stored group either, for the same reason
   */
  boolean accepts(Unchecked entry, BooleanSupplier isOld) {
    if (ignored.contains(entry.id())) {
      return true;
    }
    Optional<Rule> rule = Rule.withId(entry.id());
    if (rule.isEmpty() || !annotated.contains(entry.id())) {
      return false;
    }
    return entry.isSkip()
        ? !rule.get().severity().isAtLeast(Severity.DEFECT)
        : annotationAlwaysWaives(rule.get()) || isOld.getAsBoolean();
  }

  private boolean annotationAlwaysWaives(Rule rule) {
    return !compared || !rule.severity().isAtLeast(Severity.DEFECT);
  }
}
