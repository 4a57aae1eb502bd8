package io.brprep.internal.kubernetes.apply;

import java.util.Optional;

/**
 * One thing that a tool may store.
 *
 * @param assumption what would have to be so; empty for the outcome that the tool is likeliest to
 *     have
 */
record Outcome(Applied applied, Optional<Assumption> assumption) {
  /**
   * Something that brprep cannot see.
   *
   * @param unseen completes "the result depends on"
   * @param lookAt how the user can find out
   * @param farFetched whether the outcome counts only if it is graver than all others
   */
  record Assumption(String unseen, String lookAt, boolean farFetched) {}

  static Outcome likeliest(Applied applied) {
    return new Outcome(applied, Optional.empty());
  }

  static Outcome assuming(Assumption assumption, Applied applied) {
    return new Outcome(applied, Optional.of(assumption));
  }

  Outcome holding(Applied other) {
    return new Outcome(other, assumption);
  }

  boolean isFarFetched() {
    return assumption.isPresent() && assumption.get().farFetched();
  }
}
