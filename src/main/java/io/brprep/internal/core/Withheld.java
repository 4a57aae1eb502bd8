package io.brprep.internal.core;

import com.google.common.base.Splitter;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/**
 * The values of a manifest that brprep was not given, as those that a Terraform plan does not know
 * yet or marks as sensitive. Such a value is absent or has a stand-in, so a finding about it would
 * say nothing of the real one.
 *
 * @param gaps what goes unchecked for that reason
 */
public record Withheld(Set<FieldPath> places, List<Gap> gaps) {
  public static final Withheld NOTHING = new Withheld(Set.of(), List.of());

  private static final Splitter WORDS = Splitter.onPattern("[^\\w/-]").omitEmptyStrings();

  public boolean includes(FieldPath field) {
    return places.stream().anyMatch(field::isWithin);
  }

  /** Whether a finding is about such a value, or about a block around one that it names. */
  public boolean explains(Finding finding) {
    return includes(finding.field())
        || places.stream().anyMatch(place -> namesPartOf(finding, place));
  }

  /** Whether a check gave no answer because of such a value, which {@link #gaps} says already. */
  public boolean explains(Unchecked entry) {
    return places.stream().anyMatch(place -> entry.reason().endsWith("(" + place + ")"));
  }

  private static boolean namesPartOf(Finding finding, FieldPath place) {
    if (!place.isWithin(finding.field())) {
      return false;
    }
    String below = place.shape().substring(finding.field().shape().length());
    return !Collections.disjoint(WORDS.splitToList(below), WORDS.splitToList(finding.message()));
  }
}
