package io.brprep.internal.kubernetes.scheduler;

import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.Pod;
import java.util.List;

/** One of kube-scheduler's filters, set up for one pod. */
interface Constraint {
  Fit on(Node node);

  /** A filter whose answer changes as other pods arrive. */
  interface Contested extends Constraint {
    /**
     * What the arrivals change. It is asked only of nodes that the filter itself does not refuse.
     */
    Constraint after(List<Seat> arrived);

    /** Whether it matters to the pod where this rival goes. */
    boolean heeds(Pod rival);
  }
}
