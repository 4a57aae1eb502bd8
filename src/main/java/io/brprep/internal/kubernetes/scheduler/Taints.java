package io.brprep.internal.kubernetes.scheduler;

import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.Pod;

/** The node's taints. A node that the pod may enter, only to be evicted later, is no home. */
record Taints(Pod pod) implements Constraint {
  @Override
  public Fit on(Node node) {
    for (Node.Taint taint : node.taints()) {
      if (taint.forbidsScheduling() && !pod.scheduling().withstands(taint)) {
        return Fit.no(Reason.Kind.TAINT, taint.key());
      }
    }
    return Fit.yes();
  }
}
