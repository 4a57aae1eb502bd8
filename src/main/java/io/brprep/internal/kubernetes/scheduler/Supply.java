package io.brprep.internal.kubernetes.scheduler;

import com.google.common.math.LongMath;
import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.Pod;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Something of which each node has only so much: a resource, or places to attach a volume. */
interface Supply {
  /** Why a node that has too little refuses a pod. */
  Reason reason();

  long requestOf(Pod pod);

  /** What the residents leave. */
  long freeOn(Node node);

  /** Whether the pod might get more on this node than is known to be free. */
  boolean mayHaveMoreOn(Node node);

  /** What is left for the pod once these others have arrived. */
  default Constraint after(List<Seat> arrived, Pod pod) {
    Map<String, Long> taken = new HashMap<>();
    arrived.forEach(
        seat -> taken.merge(seat.node().name(), requestOf(seat.pod()), LongMath::saturatedAdd));
    return node -> {
      if (requestOf(pod) <= freeOn(node) - taken.getOrDefault(node.name(), 0L)) {
        return Fit.yes();
      }
      return mayHaveMoreOn(node) ? new Fit.CannotTell(reason()) : new Fit.DoesNotFit(reason());
    };
  }
}
