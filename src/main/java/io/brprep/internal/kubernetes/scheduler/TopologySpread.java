package io.brprep.internal.kubernetes.scheduler;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.Pod;
import io.brprep.internal.kubernetes.objects.Requirement;
import io.brprep.internal.kubernetes.objects.Scheduling.Spread;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * One spread constraint: with the pod, its domain may hold at most {@code maxSkew} more of the
 * counted pods than the emptiest domain. By default a tainted node is still a domain, and that is
 * how a promotion strands pods: the old site's nodes stay empty, and hold the others back.
 */
final class TopologySpread implements Constraint {
  private final Pod pod;
  private final Spread spread;
  private final Map<String, Long> residents = new HashMap<>();
  private final long arriving;
  private final long fewest;

  /** The others are the pods that arrive beside this one. */
  TopologySpread(Pod pod, Spread spread, Scene scene, List<Pod> others) {
    this.pod = pod;
    this.spread = spread;
    for (Node node : scene.nodes()) {
      if (isDomain(node)) {
        long counted = scene.residentsOf(node).stream().filter(this::counts).count();
        residents.merge(domainOf(node), counted, Long::sum);
      }
    }
    arriving = others.stream().filter(this::counts).count();
    fewest = fewestAmong(residents.keySet().stream());
  }

  @Override
  public Fit on(Node node) {
    boolean labelled = node.labels().containsKey(spread.topologyKey());
    if (labelled && arrivalsToClose(domainOf(node), fewest) > 0) {
      return Fit.yes();
    }
    // Pods that arrive elsewhere can even out the counts.
    return labelled && arriving > 0
        ? Fit.cannotTell(Reason.Kind.SPREAD, spread.topologyKey())
        : Fit.no(Reason.Kind.SPREAD, spread.topologyKey());
  }

  int domains() {
    return residents.size();
  }

  /** The rivals that close domains by filling them, if the emptiest domain stays as it is. */
  Crowd crowd(List<Mover> rivals) {
    return new Crowd(
        new Reason(Reason.Kind.SPREAD, spread.topologyKey()),
        spread.topologyKey(),
        node -> arrivalsToClose(domainOf(node), fewest),
        rivals.stream().filter(rival -> counts(rival.pod())).toList());
  }

  /**
   * Whether the pod finds a node as the domains fill in turn. The emptiest domain is always
   * allowed, so only a domain that the pod cannot count on can hold the others back.
   *
   * @param keepsOne whether one of some nodes stays open to it, this constraint aside
   */
  boolean holdsByDomain(List<Node> nodes, Predicate<List<Node>> keepsOne) {
    Map<String, List<Node>> safe =
        nodes.stream()
            .filter(this::isDomain)
            .collect(groupingBy(this::domainOf, HashMap::new, toList()));
    safe.values().removeIf(keepsOne.negate());
    if (!safe.isEmpty() && safe.size() == domains() && domains() >= spread.minDomains()) {
      return true;
    }
    long floor = fewestAmong(residents.keySet().stream().filter(each -> !safe.containsKey(each)));
    return safe.keySet().stream().mapToLong(domain -> arrivalsToClose(domain, floor)).sum()
        > arriving;
  }

  /** How many counted pods must arrive in a domain to close it; none if it is closed. */
  private long arrivalsToClose(String domain, long emptiest) {
    long withPod = residents.getOrDefault(domain, 0L) + (counts(pod) ? 1 : 0);
    return Math.max(0, spread.maxSkew() + emptiest - withPod + 1);
  }

  private long fewestAmong(Stream<String> domains) {
    return domains() < spread.minDomains()
        ? 0
        : domains.mapToLong(domain -> residents.getOrDefault(domain, 0L)).min().orElse(0);
  }

  private boolean counts(Pod other) {
    return !spread.selector().isEmpty()
        && other.id().namespace().equals(pod.id().namespace())
        && Requirement.allMet(spread.selector(), other.labels());
  }

  private boolean isDomain(Node node) {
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
