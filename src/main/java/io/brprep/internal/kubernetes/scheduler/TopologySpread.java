package io.brprep.internal.kubernetes.scheduler;

import static java.util.stream.Collectors.groupingBy;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.Multiset;
import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.Pod;
import io.brprep.internal.kubernetes.objects.Requirement;
import io.brprep.internal.kubernetes.objects.Scheduling.Spread;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/**
 * One spread constraint: with the pod, its domain may hold at most {@code maxSkew} more of the
 * counted pods than the emptiest domain. By default a tainted node is still a domain, and that is
 * how a promotion strands pods: the old site's nodes stay empty, and hold the others back.
 */
final class TopologySpread implements Constraint.Contested {
  private final Pod pod;
  private final Spread spread;
  private final Reason reason;
  private final int self;
  private final Map<String, Long> residents = new HashMap<>();
  private final List<String> emptiestFirst;
  private final long arriving;
  private final long fewest;
  private boolean countsAVictim;

  /** The others are the pods that arrive beside this one. */
  TopologySpread(Pod pod, Spread spread, Scene scene, List<Pod> others) {
    this.pod = pod;
    this.spread = spread;
    reason = new Reason(Reason.Kind.SPREAD, spread.topologyKey());
    self = heeds(pod) ? 1 : 0;
    for (Node node : scene.nodes()) {
      if (isDomain(node)) {
        List<Pod> counted = scene.residentsOf(node).stream().filter(this::heeds).toList();
        residents.merge(domainOf(node), (long) counted.size(), Long::sum);
        countsAVictim |= counted.stream().anyMatch(each -> Preemption.canEvict(pod, each));
      }
    }
    emptiestFirst =
        residents.keySet().stream().sorted(Comparator.comparing(this::residentsOf)).toList();
    arriving = others.stream().filter(this::heeds).count();
    fewest = fewestWith(ImmutableMultiset.of());
  }

  @Override
  public Fit on(Node node) {
    Fit fit = fitAmong(residentsOf(domainOf(node)), fewest, node);
    // Pods that arrive elsewhere can even out the counts.
    return fit instanceof Fit.DoesNotFit && isLabelled(node) && arriving > 0
        ? new Fit.CannotTell(reason)
        : fit;
  }

  @Override
  public Constraint after(List<Seat> arrived) {
    Multiset<String> added = HashMultiset.create();
    for (Seat seat : arrived) {
      if (heeds(seat.pod()) && isDomain(seat.node())) {
        added.add(domainOf(seat.node()));
      }
    }
    long emptiest = fewestWith(added);
    return node ->
        fitAmong(residentsOf(domainOf(node)) + added.count(domainOf(node)), emptiest, node);
  }

  @Override
  public boolean heeds(Pod other) {
    return counts(spread, pod, other);
  }

  /** The scheduler does not count a pod that is terminating. */
  static boolean counts(Spread spread, Pod owner, Pod other) {
    return !spread.selector().isEmpty()
        && other.id().namespace().equals(owner.id().namespace())
        && !other.isTerminating()
        && Requirement.allMet(spread.selector(), other.labels());
  }

  int domains() {
    return residents.size();
  }

  /** How many counted pods the node's domain holds; empty if the node is in none. */
  Optional<Long> countAround(Node node) {
    return isDomain(node) ? Optional.of(residentsOf(domainOf(node))) : Optional.empty();
  }

  /** The rivals that close domains by filling them, if the emptiest domain stays as it is. */
  Crowd crowd(List<Mover> rivals) {
    return new Crowd(
        reason,
        spread.topologyKey(),
        node -> Math.max(0, closingCount(fewest) - residentsOf(domainOf(node))),
        rivals.stream().filter(rival -> heeds(rival.pod())).toList());
  }

  /**
   * Whether the pod finds a node as the domains fill in turn.
   *
   * <p>This constraint always allows the emptiest domain. So for the pod to be stranded, something
   * else must close that one, which takes a certain count of pods there. Every other domain must
   * then be closed in the same way, or be too far ahead. If all that takes more pods than arrive,
   * it cannot happen.
   *
   * @param keepsOne whether one of some nodes stays open to the pod, this constraint aside
   * @param contest for the pod's nodes, this constraint aside
   */
  boolean holdsByDomain(List<Node> nodes, Predicate<List<Node>> keepsOne, Contest contest) {
    Map<String, List<Node>> byDomain =
        nodes.stream().filter(this::isDomain).collect(groupingBy(this::domainOf));
    ToLongFunction<List<Node>> fewestToClose =
        contest.fewestToClose(rival -> heeds(rival.pod()), arriving);
    Map<String, Long> closedAt = new HashMap<>(residents);
    byDomain.forEach(
        (domain, its) -> {
          long arrivals = keepsOne.test(its) ? arriving + 1 : fewestToClose.applyAsLong(its);
          closedAt.put(domain, residentsOf(domain) + arrivals);
        });
    long tooFarAhead = closingCount(hasEnoughDomains() ? Collections.min(closedAt.values()) : 0);
    long needed = 0;
    for (Map.Entry<String, Long> domain : closedAt.entrySet()) {
      needed +=
          Math.max(0, Math.min(domain.getValue(), tooFarAhead) - residentsOf(domain.getKey()));
    }
    return needed > arriving;
  }

  private Fit fitAmong(long counted, long emptiest, Node node) {
    if (!isLabelled(node)) {
      return new Fit.DoesNotFit(reason);
    }
    if (counted < closingCount(emptiest)) {
      return Fit.yes();
    }
    return countsAVictim ? Fit.cannotTell(Reason.Kind.PREEMPTION, "") : new Fit.DoesNotFit(reason);
  }

  /** The count at which a domain no longer takes the pod. */
  private long closingCount(long emptiest) {
    return emptiest + spread.maxSkew() + 1 - self;
  }

  private long fewestWith(Multiset<String> added) {
    if (!hasEnoughDomains()) {
      return 0;
    }
    long least = Long.MAX_VALUE;
    for (int i = 0; i < domains() && residentsOf(emptiestFirst.get(i)) < least; i++) {
      String domain = emptiestFirst.get(i);
      least = Math.min(least, residentsOf(domain) + added.count(domain));
    }
    return least;
  }

  private boolean hasEnoughDomains() {
    return domains() >= Math.max(1, spread.minDomains());
  }

  private long residentsOf(String domain) {
    return residents.getOrDefault(domain, 0L);
  }

  private boolean isLabelled(Node node) {
    return node.labels().containsKey(spread.topologyKey());
  }

  private boolean isDomain(Node node) {
    return isDomain(spread, pod, node);
  }

  static boolean isDomain(Spread spread, Pod pod, Node node) {
    return pod.scheduling().spread().stream()
            .allMatch(each -> node.labels().containsKey(each.topologyKey()))
        && (!spread.honoursAffinity() || new NodeSelection(pod).selects(node))
        && (!spread.honoursTaints()
            || node.taints().stream()
                .filter(Node.Taint::forbidsScheduling)
                .allMatch(pod.scheduling()::tolerates));
  }

  private String domainOf(Node node) {
    return node.labels().getOrDefault(spread.topologyKey(), "");
  }
}
