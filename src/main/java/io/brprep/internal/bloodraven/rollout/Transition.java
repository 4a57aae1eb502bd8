package io.brprep.internal.bloodraven.rollout;

import io.brprep.internal.bloodraven.change.Change;
import io.brprep.internal.bloodraven.group.Group;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What is about to happen to a stored group. It is known before the cluster around it is read.
 *
 * @param stored the group as it runs, with its status
 * @param proposal the group as it would be stored
 * @param change empty if nothing was compared
 * @param doubts those that arose while the change was worked out
 */
public record Transition(
    Group stored,
    Group proposal,
    Optional<Change> change,
    Operation operation,
    List<Doubt> doubts) {

  /** A group that stays as it is, and is compared with nothing. */
  public static Transition none(Group group) {
    return new Transition(group, group, Optional.empty(), new Operation.Update(), List.of());
  }

  /** With more changed fields, if anything was compared, and more doubts. */
  public Transition plus(List<Change.Field> fields, List<Doubt> more) {
    return new Transition(
        stored,
        proposal,
        change.map(each -> each.plus(fields)),
        operation,
        Stream.concat(doubts.stream(), more.stream()).toList());
  }
}
