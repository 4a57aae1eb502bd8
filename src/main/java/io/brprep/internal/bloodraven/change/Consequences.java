package io.brprep.internal.bloodraven.change;

import io.brprep.internal.bloodraven.release.Generation;
import java.util.Comparator;
import java.util.List;

/**
 * What one of several possible proposals would do, in a form that can be compared. Equal ones make
 * the same edits.
 *
 * @param restartsAtOnce whether sites restart, and not one after the other
 */
public record Consequences(List<Edit> edits, Change change, boolean restartsAtOnce) {
  /** The mildest first: by class, then by how many sites are down together, then in all. */
  public static final Comparator<Consequences> GRAVITY =
      Comparator.comparingInt(Consequences::classRank)
          .thenComparing(Consequences::restartsAtOnce)
          .thenComparingInt(each -> each.change.drifted().size());

  /** Those of a change between two groups of one generation. */
  public static Consequences of(Change change, Change.Side stored, Change.Side proposal) {
    Generation generation = proposal.group().release().generation();
    return new Consequences(
        SpecDiff.between(generation, stored.tree(), proposal.tree()),
        change,
        proposal.group().strategy().isRecreate() && !change.drifted().isEmpty());
  }

  private int classRank() {
    return change.worst().map(ChangeClass::ordinal).orElse(-1);
  }
}
