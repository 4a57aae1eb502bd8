package io.brprep.internal.kubernetes.objects;

import java.util.List;
import java.util.Map;

/** A Kubernetes node, reduced to what placement needs. */
public record Node(
    String name,
    Map<String, String> labels,
    List<Taint> taints,
    boolean ready,
    boolean cordoned,
    Load allocatable) {
  public static final String ZONE_LABEL = "topology.kubernetes.io/zone";

  /** A mark that repels pods that do not tolerate it. */
  public record Taint(String key, String value, String effect) {

    public boolean forbidsScheduling() {
      return !effect.equals("PreferNoSchedule");
    }
  }

  public boolean matches(Map<String, String> selector) {
    return labels.entrySet().containsAll(selector.entrySet());
  }

  public Node withTaints(List<Taint> others) {
    return new Node(name, labels, others, ready, cordoned, allocatable);
  }

  public Node asCordoned() {
    return new Node(name, labels, taints, ready, true, allocatable);
  }
}
