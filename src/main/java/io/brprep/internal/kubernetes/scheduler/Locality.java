package io.brprep.internal.kubernetes.scheduler;

import com.google.common.collect.Iterables;
import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.Pod;
import io.brprep.internal.kubernetes.objects.Scheduling;
import io.brprep.internal.kubernetes.objects.Scheduling.PodTerm;
import io.brprep.internal.kubernetes.objects.Scheduling.Spread;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Which other nodes it takes to judge a pod on a part of a cluster. */
public final class Locality {
  private Locality() {}

  /** Whether the pod's own rules for a node look at no pods but those on that node. */
  public static boolean isLocal(Pod pod) {
    Scheduling rules = pod.scheduling();
    return rules.affinity().isEmpty()
        && rules.spread().isEmpty()
        && rules.antiAffinity().stream().noneMatch(Locality::spansNodes);
  }

  /**
   * The names of the nodes that rules which span nodes look at. In a scene that has them, each of
   * its nodes gives these arrivals the answer that it would give in the whole cluster.
   *
   * @param nodes those of the cluster that the scene would otherwise lack
   * @param pods all of the cluster's
   */
  public static Set<String> witnesses(List<Pod> arrivals, List<Node> nodes, List<Pod> pods) {
    Map<List<Object>, Pod> kinds = new LinkedHashMap<>();
    arrivals.forEach(
        pod ->
            kinds.putIfAbsent(List.of(pod.id().namespace(), pod.labels(), pod.scheduling()), pod));
    List<Pod> farSighted = kinds.values().stream().filter(pod -> !isLocal(pod)).toList();
    Set<String> names = new TreeSet<>();
    for (Pod resident : pods) {
      if (resident.node().isPresent() && mattersTo(resident, farSighted, kinds.values())) {
        names.add(resident.node().get());
      }
    }
    // If there are more domains than this, one is empty now and stays so.
    int fillable = names.size() + arrivals.size();
    for (Pod pod : farSighted) {
      for (Spread spread : pod.scheduling().spread()) {
        names.addAll(oneInEachDomain(spread, pod, nodes, fillable + spread.minDomains()));
      }
    }
    return names;
  }

  /** A rival without the rules that a part of the cluster would wrongly seem to break. */
  public static Pod asRivalAnywhere(Pod pod) {
    return pod.withScheduling(pod.scheduling().withoutAffinityOrSpread());
  }

  private static boolean mattersTo(Pod resident, List<Pod> farSighted, Collection<Pod> all) {
    for (Pod pod : farSighted) {
      Scheduling rules = pod.scheduling();
      if (Iterables.any(rules.spread(), spread -> TopologySpread.counts(spread, pod, resident))
          || anyMeans(rules.affinity(), resident)
          || anyMeans(rules.antiAffinity(), resident)) {
        return true;
      }
    }
    List<PodTerm> repels = resident.scheduling().antiAffinity();
    return !repels.isEmpty()
        && Iterables.any(repels, Locality::spansNodes)
        && Iterables.any(all, pod -> anyMeans(repels, pod));
  }

  private static boolean anyMeans(List<PodTerm> terms, Pod pod) {
    return Iterables.any(terms, term -> Match.of(term, pod) != Match.NO);
  }

  private static Collection<String> oneInEachDomain(
      Spread spread, Pod pod, List<Node> nodes, long most) {
    Map<String, String> byDomain = new HashMap<>();
    for (int index = 0; index < nodes.size() && byDomain.size() < most; index++) {
      Node node = nodes.get(index);
      String domain = node.labels().get(spread.topologyKey());
      if (domain != null
          && !byDomain.containsKey(domain)
          && TopologySpread.isDomain(spread, pod, node)) {
        byDomain.put(domain, node.name());
      }
    }
    return byDomain.values();
  }

  private static boolean spansNodes(PodTerm term) {
    return !term.topologyKey().equals(Node.HOST_LABEL);
  }
}
