package io.brprep.internal.assess.result;

import io.brprep.internal.kubernetes.apply.Directive;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.util.List;

/**
 * The stored groups that the input lacks, and that are not reported as deleted.
 *
 * @param unpruned how many there are in a run without --prune
 * @param kept those that an annotation keeps in a run with it
 */
public record Leftovers(int unpruned, List<Kept> kept) {
  public static final Leftovers NONE = new Leftovers(0, List.of());

  /** A group that stays although its file has gone. */
  public record Kept(ObjectId id, Directive cause) {}
}
