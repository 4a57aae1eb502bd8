package io.brprep.internal.kubernetes.scheduler;

import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.Pod;
import io.brprep.internal.kubernetes.objects.Scheduling.PodTerm;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;

/** Required anti-affinity: the pod's own against other pods, and theirs against it. */
final class AntiAffinity implements Constraint.Contested {
  private final Pod pod;

  /** By topology key and value, the domains that another pod closes to this one. */
  private final Map<String, Map<String, Fit>> closed = new TreeMap<>();

  private AntiAffinity(Pod pod, List<Seat> others) {
    this.pod = pod;
    for (Seat other : others) {
      conflicts(other.pod(), (key, match) -> close(other, key, match));
    }
  }

  static AntiAffinity of(Pod pod, Scene scene) {
    return new AntiAffinity(
        pod, pod.scheduling().antiAffinity().isEmpty() ? scene.repellers() : scene.residents());
  }

  @Override
  public Fit on(Node node) {
    Fit fit = Fit.yes();
    for (Map.Entry<String, Map<String, Fit>> domains : closed.entrySet()) {
      fit =
          fit.and(domains.getValue().getOrDefault(node.labels().get(domains.getKey()), Fit.yes()));
    }
    return fit;
  }

  @Override
  public Constraint after(List<Seat> arrived) {
    return new AntiAffinity(pod, arrived);
  }

  @Override
  public boolean heeds(Pod rival) {
    return !keysApartFrom(rival).isEmpty();
  }

  /** The topology keys in whose domains the two pods may not be able to meet. */
  Set<String> keysApartFrom(Pod other) {
    Set<String> keys = new TreeSet<>();
    conflicts(other, (key, match) -> keys.add(key));
    return keys;
  }

  private void conflicts(Pod other, BiConsumer<String, Match> found) {
    repels(pod, other, found);
    repels(other, pod, found);
  }

  private static void repels(Pod owner, Pod other, BiConsumer<String, Match> found) {
    for (PodTerm term : owner.scheduling().antiAffinity()) {
      Match match = Match.of(term, other);
      if (match != Match.NO) {
        found.accept(term.topologyKey(), match);
      }
    }
  }

  private void close(Seat other, String key, Match match) {
    String domain = other.node().labels().get(key);
    if (domain != null) {
      Fit fit =
          match == Match.YES
              ? Preemption.blockedBy(other.pod(), pod, new Reason(Reason.Kind.ANTI_AFFINITY, key))
              : Fit.cannotTell(Reason.Kind.UNMODELLED, "namespaceSelector");
      closed.computeIfAbsent(key, unused -> new HashMap<>()).merge(domain, fit, Fit::and);
    }
  }
}
