package io.brprep.internal.kubernetes.scheduler;

import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.Pod;
import io.brprep.internal.kubernetes.objects.Scheduling;
import io.brprep.internal.kubernetes.objects.Scheduling.PodTerm;

/**
 * Whether a pod can be judged on some of a cluster's nodes. If so, a proof that it keeps one of
 * them holds for the whole cluster, since more nodes only draw its rivals away.
 */
public final class Locality {
  private Locality() {}

  /** Whether the pod's own rules for a node look at no pods but those on that node. */
  public static boolean isLocal(Pod pod) {
    Scheduling rules = pod.scheduling();
    return rules.affinity().isEmpty() && rules.spread().isEmpty() && !repelsFromAfar(pod);
  }

  /** Whether the pod keeps any pods off other nodes than its own. */
  public static boolean repelsFromAfar(Pod pod) {
    return pod.scheduling().antiAffinity().stream().anyMatch(Locality::spansNodes);
  }

  /** Whether it may keep this other pod off them. */
  public static boolean repelsFromAfar(Pod pod, Pod other) {
    return pod.scheduling().antiAffinity().stream()
        .anyMatch(term -> spansNodes(term) && Match.of(term, other) != Match.NO);
  }

  /** A rival without the rules that a part of the cluster would wrongly seem to break. */
  public static Pod asRivalAnywhere(Pod pod) {
    return new Pod(
        pod.id(),
        pod.node(),
        pod.labels(),
        pod.owner(),
        pod.containers(),
        pod.scheduling().withoutAffinityOrSpread());
  }

  private static boolean spansNodes(PodTerm term) {
    return !term.topologyKey().equals(Node.HOST_LABEL);
  }
}
