package io.brprep.internal.bloodraven.eviction;

import com.google.common.collect.Lists;
import com.google.common.math.LongMath;
import io.brprep.internal.bloodraven.view.ClusterView;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.Pod;
import io.brprep.internal.kubernetes.scheduler.Placement;
import io.brprep.internal.kubernetes.scheduler.Reason;
import io.brprep.internal.kubernetes.scheduler.Trouble;
import java.util.List;
import java.util.function.Function;

/**
 * Where the displaced pods go when some groups move together. One group by itself is the commonest
 * case. Where several sites of a group could take over, each choice is judged.
 */
public final class Relocation {
  private static final int MOST_CHOICES = 16;

  private final List<Displacement> groups;
  private final Occupancy cluster;

  /**
   * Where the pods go if certain sites end up writable.
   *
   * @param takeovers those sites, of the groups that have a choice
   * @param evicted how many of the displaced pods need another node
   */
  public record Outcome(List<String> takeovers, int evicted, Placement placement) {}

  public Relocation(List<Displacement> groups, ClusterView cluster) {
    this(groups, new Occupancy(cluster.workloads()));
  }

  Relocation(List<Displacement> groups, Occupancy cluster) {
    this.groups = groups;
    this.cluster = cluster;
  }

  /** The sites that get a new pod. */
  public Fact<List<SiteRestart>> restarts() {
    return Fact.all(groups.stream().map(Displacement::restarts).toList())
        .map(lists -> lists.stream().flatMap(List::stream).toList());
  }

  /** One outcome for each way in which the change can go. This reads every node and pod. */
  public Fact<List<Outcome>> outcomes() {
    Fact<List<Node>> nodes = cluster.asRead().allNodes();
    Fact<List<Pod>> pods = cluster.asRead().allPods();
    return nodes
        .flatMap(known -> pods)
        .flatMap(known -> possibleMoves())
        .flatMap(moves -> Fact.all(moves.stream().map(Relocation::outcome).toList()));
  }

  /**
   * The evicted pods that are not sure of a node. A trouble is given as certain only if some pod is
   * stranded whichever site takes over.
   */
  public Fact<List<Trouble>> evictedInTrouble() {
    return jointMoves(Displacement::plannedMoves)
        .flatMap(
            moves -> Fact.all(moves.stream().map(move -> new StrandedPods(move).find()).toList()))
        .map(Relocation::inEveryCase);
  }

  /** They include the failover that may follow under Recreate. */
  Fact<List<JointMove>> possibleMoves() {
    return jointMoves(Displacement::possibleMoves);
  }

  private Fact<List<JointMove>> jointMoves(Function<Displacement, Fact<List<GroupMove>>> ways) {
    return Fact.all(groups.stream().map(ways).toList())
        .flatMap(
            choices -> {
              long count =
                  choices.stream().mapToLong(List::size).reduce(1, LongMath::saturatedMultiply);
              if (count == 0 || count > MOST_CHOICES) {
                return Fact.unknown(
                    new Gap(
                        Gap.Cause.UNTELLING, "pods", "it is not known which site would take over"));
              }
              return Fact.all(
                  Lists.cartesianProduct(choices).stream()
                      .map(moves -> JointMove.of(moves, cluster))
                      .toList());
            });
  }

  private static Fact<Outcome> outcome(JointMove move) {
    List<String> takeovers =
        move.moves().stream()
            .filter(each -> each.disruption().primaries().size() > 1)
            .flatMap(each -> each.primary().stream())
            .toList();
    return move.orderEverywhere()
        .map(move::place)
        .flatMap(move::withSiteVolumes)
        .map(placement -> new Outcome(takeovers, move.replacements().size(), placement));
  }

  private static List<Trouble> inEveryCase(List<List<Trouble>> cases) {
    if (cases.stream().allMatch(troubles -> troubles.stream().anyMatch(Trouble::isCertain))) {
      return cases.get(0);
    }
    var takeover = new Reason(Reason.Kind.TAKEOVER, "");
    return cases.stream()
        .flatMap(List::stream)
        .map(
            trouble -> trouble.isCertain() ? new Trouble.InDoubt(trouble.pod(), takeover) : trouble)
        .toList();
  }
}
