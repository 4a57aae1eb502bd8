package io.brprep.internal.kubernetes.objects;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A Kubernetes node, reduced to what placement needs. */
public record Node(
    String name,
    Map<String, String> labels,
    List<Taint> taints,
    boolean ready,
    boolean cordoned,
    Load allocatable) {
  public static final String ZONE_LABEL = "topology.kubernetes.io/zone";
  public static final String HOST_LABEL = "kubernetes.io/hostname";

  /** A mark that repels pods that do not tolerate it. */
  public record Taint(String key, String value, String effect) {
    public static final Taint CORDON =
        new Taint("node.kubernetes.io/unschedulable", "", "NoSchedule");
    private static final Taint UNREACHABLE =
        new Taint("node.kubernetes.io/unreachable", "", "NoSchedule");

    public boolean forbidsScheduling() {
      return !effect.equals("PreferNoSchedule");
    }
  }

  public boolean matches(Map<String, String> selector) {
    for (Map.Entry<String, String> wanted : selector.entrySet()) {
      if (!wanted.getValue().equals(labels.get(wanted.getKey()))) {
        return false;
      }
    }
    return true;
  }

  public Node withTaints(List<Taint> others) {
    return new Node(name, labels, others, ready, cordoned, allocatable);
  }

  /** The node controller follows a cordon with a taint, which a spread constraint may honour. */
  public Node asCordoned() {
    return new Node(name, labels, taintsAnd(Taint.CORDON), ready, true, allocatable);
  }

  public Node asUnreachable() {
    return new Node(name, labels, taintsAnd(Taint.UNREACHABLE), false, cordoned, allocatable);
  }

  private List<Taint> taintsAnd(Taint taint) {
    return Stream.concat(taints.stream(), Stream.of(taint)).distinct().toList();
  }
}
