package io.brprep.internal.kubernetes.scheduler;

import io.brprep.internal.kubernetes.objects.Pod;
import java.util.Map;

/** Why a pod is not sure of a node. */
public sealed interface Trouble {
  Pod pod();

  /** Whether a pod is stranded whatever the scheduler does. */
  default boolean isCertain() {
    return this instanceof NoNode || this instanceof Outnumbered;
  }

  /**
   * Every node refuses it.
   *
   * @param refusals of the nodes that its node selector matches, how many do so for each reason
   */
  record NoNode(Pod pod, Map<Reason, Integer> refusals) implements Trouble {}

  /** Its nodes have too little of something for all the pods that need them. */
  record Outnumbered(Pod pod, Reason reason) implements Trouble {}

  /** No node is known to take it, and not every node is known to refuse it. */
  record InDoubt(Pod pod, Reason reason) implements Trouble {}

  /** A node would take it now, but the pods that go first may leave it none. */
  record DependsOnOrder(Pod pod, Reason reason) implements Trouble {}
}
