package io.brprep.internal.kubernetes.scheduler;

import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.Pod;

/** A node must be ready, and not cordoned unless the pod tolerates that. */
record NodeState(Pod pod) implements Constraint {
  @Override
  public Fit on(Node node) {
    if (node.cordoned() && !pod.scheduling().tolerates(Node.Taint.CORDON)) {
      return Fit.no(Reason.Kind.CORDONED, "");
    }
    return node.ready() ? Fit.yes() : Fit.no(Reason.Kind.NOT_READY, "");
  }
}
