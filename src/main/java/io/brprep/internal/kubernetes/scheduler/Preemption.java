package io.brprep.internal.kubernetes.scheduler;

import io.brprep.internal.kubernetes.objects.Pod;
import io.brprep.internal.kubernetes.objects.Scheduling;

/** Which residents kube-scheduler would evict to make room for a pod that fits nowhere else. */
final class Preemption {
  private Preemption() {}

  /** The pod can evict those whose priority is below this. */
  static long reachOf(Pod pod) {
    Scheduling.Priority priority = pod.scheduling().priority();
    return priority.preempts() ? priority.value() : Long.MIN_VALUE;
  }

  /** A resident that is already terminating goes no sooner for being preempted. */
  static boolean canEvict(Pod pod, Pod resident) {
    return resident.scheduling().priority().value() < reachOf(pod) && !resident.isTerminating();
  }

  /** The answer for a node on which the resident is in the pod's way. */
  static Fit blockedBy(Pod resident, Pod pod, Reason reason) {
    return canEvict(pod, resident)
        ? Fit.cannotTell(Reason.Kind.PREEMPTION, "")
        : new Fit.DoesNotFit(reason);
  }
}
