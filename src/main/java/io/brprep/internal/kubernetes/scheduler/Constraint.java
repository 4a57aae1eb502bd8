package io.brprep.internal.kubernetes.scheduler;

import io.brprep.internal.kubernetes.objects.Node;

/** One of kube-scheduler's filters, set up for one pod. */
interface Constraint {
  Fit on(Node node);
}
