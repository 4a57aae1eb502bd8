package io.brprep.internal.bloodraven.admission.crd;

import com.google.re2j.PatternSyntaxException;
import io.brprep.internal.core.Rule;
import io.brprep.internal.kubernetes.schema.Constraint;
import io.brprep.internal.kubernetes.schema.Keyword;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The patterns of one definition, each compiled when a text first meets it. */
final class Patterns {
  private final Map<String, Constraint> compiled = new ConcurrentHashMap<>();

  Constraint matching(String regex) {
    return visit -> {
      if (visit.value().node().isTextual()) {
        compiled.computeIfAbsent(regex, Patterns::compile).check(visit);
      }
    };
  }

  private static Constraint compile(String regex) {
    try {
      var keyword = Keyword.Matches.of(regex, "a match for " + regex);
      return visit ->
          keyword
              .fault(visit.value().node())
              .map(fault -> Rule.INVALID_VALUE.about(visit.value().path(), fault))
              .ifPresent(visit::refuse);
    } catch (PatternSyntaxException e) {
      return visit ->
          visit.skip(
              visit.value().path().shape(),
              "cannot compile the pattern " + regex + ": " + e.getDescription());
    }
  }
}
