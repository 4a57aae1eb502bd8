package io.brprep.internal.kubernetes.scheduler;

import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.Pod;
import java.util.List;

/** A pod with a constraint that brprep does not model is never known to fit. */
record Unmodelled(Pod pod) implements Constraint {
  @Override
  public Fit on(Node node) {
    List<String> fields = pod.scheduling().unmodelled();
    return fields.isEmpty() ? Fit.yes() : Fit.cannotTell(Reason.Kind.UNMODELLED, fields.get(0));
  }
}
