package io.brprep.internal.bloodraven.convert;

import static java.util.stream.Collectors.toCollection;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.bloodraven.admission.Admission;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Finding;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * One group of a converted text.
 *
 * @param rewritten false if it had the fields of 1.8 already
 */
public record ConvertedGroup(JsonNode tree, boolean rewritten, List<Decision> decisions) {
  /** The verdict on creating it: a converted group replaces no stored one. */
  public Admission.Verdict judgedBy(Admission admission) {
    return admission.judge(
        new Admission.Request(tree, admission.defaulted(tree), Fact.known(Optional.empty())));
  }

  /** Its decisions, and one more for each other field that 1.8 refuses. */
  public List<Decision> decisionsGiven(List<Finding> rejections) {
    List<Decision> all = new ArrayList<>(decisions);
    Set<FieldPath> named = all.stream().map(Decision::field).collect(toCollection(HashSet::new));
    for (Finding rejection : rejections) {
      if (named.add(rejection.field())) {
        all.add(new Decision(rejection.field(), "1.8 refuses this. " + rejection.remedy()));
      }
    }
    return all;
  }
}
