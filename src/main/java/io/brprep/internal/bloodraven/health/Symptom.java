package io.brprep.internal.bloodraven.health;

import java.util.List;

/** A reason that has no evidence but its own words, and no steps of its own. */
record Symptom(Reason.Kind kind, List<String> sites, String describe) implements Reason {

  static Symptom of(Reason.Kind kind, String words) {
    return new Symptom(kind, List.of(), words);
  }

  static Symptom at(String site, Reason.Kind kind, String words) {
    return new Symptom(kind, List.of(site), words);
  }
}
