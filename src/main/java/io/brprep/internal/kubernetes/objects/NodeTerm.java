package io.brprep.internal.kubernetes.objects;

import java.util.List;
import java.util.Map;

/** A term of a pod's or a volume's required node affinity. An empty one matches no node. */
public record NodeTerm(List<Requirement> labels, List<Requirement> fields) {
  private static final String NAME = "metadata.name";

  /** The term by which a DaemonSet ties a pod to its node. */
  public static NodeTerm naming(String node) {
    return new NodeTerm(List.of(), List.of(new Requirement(NAME, "In", List.of(node))));
  }

  public boolean matches(Node node) {
    return !(labels.isEmpty() && fields.isEmpty())
        && Requirement.allMet(labels, node.labels())
        && Requirement.allMet(fields, Map.of(NAME, node.name()));
  }
}
