package io.brprep.internal.kubernetes.scheduler;

import io.brprep.internal.kubernetes.objects.Load;
import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.Pod;
import java.util.Map;

/** Every resource that the pod requests, against what the node has left. */
record ResourceRequests(Pod pod, Scene scene) implements Constraint {
  @Override
  public Fit on(Node node) {
    Fit fit = Fit.yes();
    Load free = scene.freeOn(node);
    for (Map.Entry<String, Long> request : pod.requests().amounts().entrySet()) {
      String resource = request.getKey();
      if (request.getValue() > free.get(resource)) {
        fit =
            fit.and(
                request.getValue() > roomByPreempting(node, resource)
                    ? Fit.no(Reason.Kind.RESOURCE, resource)
                    : Fit.cannotTell(Reason.Kind.PREEMPTION, resource));
      }
    }
    return fit;
  }

  /** The most that the pod can get, if the scheduler evicts every pod of a lower priority. */
  long roomByPreempting(Node node, String resource) {
    long room = node.allocatable().get(resource);
    for (Pod resident : scene.residentsOf(node)) {
      if (resident.scheduling().priority() >= pod.scheduling().priority()) {
        room = Math.max(0, room - resident.requests().get(resource));
      }
    }
    return room;
  }
}
