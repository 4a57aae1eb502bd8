package io.brprep.internal.kubernetes.scheduler;

import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.NodeTerm;
import io.brprep.internal.kubernetes.objects.Pod;
import java.util.List;

/** The pod's node selector and its required node affinity. */
record NodeSelection(Pod pod) implements Constraint {
  private static final Fit NOT_SELECTED = Fit.no(Reason.Kind.NOT_SELECTED, "");

  /** Without terms, every node is allowed. */
  static boolean allows(List<NodeTerm> terms, Node node) {
    return terms.isEmpty() || terms.stream().anyMatch(term -> term.matches(node));
  }

  boolean selects(Node node) {
    return node.matches(pod.scheduling().nodeSelector())
        && allows(pod.scheduling().nodeAffinity(), node);
  }

  @Override
  public Fit on(Node node) {
    return selects(node) ? Fit.yes() : NOT_SELECTED;
  }
}
