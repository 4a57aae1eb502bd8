package io.brprep.internal.kubernetes.scheduler;

import io.brprep.internal.kubernetes.objects.Load;
import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.Pod;
import java.util.List;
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

  List<Supply> supplies() {
    return pod.requests().amounts().keySet().stream()
        .<Supply>map(name -> new Resource(name, pod, scene))
        .toList();
  }

  /** The most that the pod can get, if the scheduler evicts every pod of a lower priority. */
  long roomByPreempting(Node node, String resource) {
    long room = node.allocatable().get(resource);
    for (Pod resident : scene.residentsOf(node)) {
      if (!Preemption.canEvict(pod, resident)) {
        room = Math.max(0, room - resident.requests().get(resource));
      }
    }
    return room;
  }

  private record Resource(String name, Pod seeker, Scene scene) implements Supply {
    @Override
    public Reason reason() {
      return new Reason(Reason.Kind.RESOURCE, name);
    }

    @Override
    public long requestOf(Pod pod) {
      return pod.requests().get(name);
    }

    @Override
    public long freeOn(Node node) {
      return scene.freeOn(node).get(name);
    }

    @Override
    public boolean mayHaveMoreOn(Node node) {
      return scene.residentsOf(node).stream().anyMatch(each -> Preemption.canEvict(seeker, each));
    }
  }
}
