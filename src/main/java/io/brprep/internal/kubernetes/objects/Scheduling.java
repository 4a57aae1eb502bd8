package io.brprep.internal.kubernetes.objects;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A pod's hard constraints on where it runs. Preferences are left out: they strand no pod.
 *
 * @param nodeAffinity terms of which one must match; empty if the pod has none
 * @param claims the names of the PersistentVolumeClaims that it mounts
 * @param ownDisks how many ephemeral volumes and inline disks it has, which are attached as well
 * @param unmodelled the fields that restrict it in ways that brprep cannot follow
 */
public record Scheduling(
    Map<String, String> nodeSelector,
    List<NodeTerm> nodeAffinity,
    List<Toleration> tolerations,
    List<PodTerm> affinity,
    List<PodTerm> antiAffinity,
    List<Spread> spread,
    List<String> claims,
    int ownDisks,
    Priority priority,
    List<String> unmodelled) {

  public static final Scheduling ANYWHERE =
      new Scheduling(
          Map.of(),
          List.of(),
          List.of(),
          List.of(),
          List.of(),
          List.of(),
          List.of(),
          0,
          new Priority(0, true),
          List.of());

  /** The pod's rank, and whether the scheduler evicts pods of a lower rank to make room for it. */
  public record Priority(long value, boolean preempts) {}

  /** A toleration. An empty key or effect matches any. */
  public record Toleration(
      String key, String operator, String value, String effect, boolean timed) {
    public static Toleration of(Node.Taint taint) {
      return new Toleration(taint.key(), "Exists", "", taint.effect(), false);
    }

    boolean tolerates(Node.Taint taint) {
      return (effect.isEmpty() || effect.equals(taint.effect()))
          && (key.isEmpty() || key.equals(taint.key()))
          && (operator.equals("Exists")
              || ((operator.isEmpty() || operator.equals("Equal")) && value.equals(taint.value())));
    }
  }

  /**
   * A term of pod affinity or anti-affinity. Without a selector it matches no pod.
   *
   * @param namespaces those that it names or, if it has no namespace selector either, the pod's own
   */
  public record PodTerm(
      String topologyKey,
      Optional<List<Requirement>> selector,
      List<String> namespaces,
      Optional<List<Requirement>> namespaceSelector) {}

  /**
   * A topology spread constraint that says {@code DoNotSchedule}.
   *
   * @param selector counts no pod if it is empty
   * @param honoursAffinity whether only the nodes that the pod selects count as domains
   * @param honoursTaints whether only the nodes that it tolerates do
   */
  public record Spread(
      String topologyKey,
      long maxSkew,
      long minDomains,
      List<Requirement> selector,
      boolean honoursAffinity,
      boolean honoursTaints) {}

  /** At most how many volumes must be attached to its node. */
  public int disks() {
    return claims.size() + ownDisks;
  }

  public boolean tolerates(Node.Taint taint) {
    return tolerations.stream().anyMatch(toleration -> toleration.tolerates(taint));
  }

  /** Whether the pod can be scheduled despite the taint and, if it evicts, stay for ever. */
  public boolean withstands(Node.Taint taint) {
    // Kubernetes takes the time limit from the first toleration that matches.
    for (Toleration toleration : tolerations) {
      if (toleration.tolerates(taint)) {
        return !toleration.timed() || !taint.effect().equals("NoExecute");
      }
    }
    return false;
  }

  public Scheduling withNodes(Map<String, String> selector, List<NodeTerm> terms) {
    return new Scheduling(
        selector,
        terms,
        tolerations,
        affinity,
        antiAffinity,
        spread,
        claims,
        ownDisks,
        priority,
        unmodelled);
  }

  public Scheduling withTolerations(List<Toleration> others) {
    return new Scheduling(
        nodeSelector,
        nodeAffinity,
        others,
        affinity,
        antiAffinity,
        spread,
        claims,
        ownDisks,
        priority,
        unmodelled);
  }

  public Scheduling withoutAffinityOrSpread() {
    return new Scheduling(
        nodeSelector,
        nodeAffinity,
        tolerations,
        List.of(),
        antiAffinity,
        List.of(),
        claims,
        ownDisks,
        priority,
        unmodelled);
  }
}
