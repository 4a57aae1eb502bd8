package io.brprep.internal.bloodraven.view;

import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.core.AllCores;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/**
 * Reads of a cluster exactly what some work turns out to need:
 *
 * <ol>
 *   <li>The work is done for each item, on a {@link ClusterView} of all that has been read so far.
 *   <li>A result whose view could answer every question is final. The others are thrown away.
 *   <li>The open questions of all the views are read together, which is one round.
 *   <li>The work is done again for those items, until none is left.
 * </ol>
 *
 * So nobody plans a read, and nobody can forget one. Each round costs a round trip: ask for what
 * you will surely need before you wait for another answer with {@code flatMap}.
 */
public final class Survey {
  private final Answers answers = new Answers();
  private final Reads reads;
  private final Topic<Topic.Whole, Peers> peers;

  /**
   * Begins with nothing read.
   *
   * @param proposals the groups of the run, whose claims count in place of their stored ones
   * @param everyGroup whether those are all the cluster's groups, so that none need be listed
   */
  public Survey(Reads reads, List<Group> proposals, boolean everyGroup) {
    this.reads = reads;
    this.peers = Neighbours.of(proposals, everyGroup);
  }

  /** The results, in the order of the items. The work must be pure, and may run on any thread. */
  public <T, R> List<R> settle(List<T> items, BiFunction<T, ClusterView, R> work) {
    Map<Integer, R> settled = new ConcurrentSkipListMap<>();
    while (settled.size() < items.size()) {
      var round = new Questions();
      List<Integer> open =
          IntStream.range(0, items.size())
              .boxed()
              .filter(index -> !settled.containsKey(index))
              .toList();
      AllCores.map(
              open,
              index -> {
                var unanswered = new Questions();
                R result =
                    work.apply(
                        items.get(index),
                        new ClusterView(answers, unanswered, peers, reads.origin()));
                if (unanswered.isEmpty()) {
                  settled.put(index, result);
                }
                return unanswered;
              })
          .forEach(round::addAll);
      round.read(reads, answers);
    }
    return List.copyOf(settled.values());
  }
}
