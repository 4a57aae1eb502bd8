package io.brprep.internal.kubernetes.scheduler;

import io.brprep.internal.kubernetes.objects.Pod;
import java.util.Map;
import java.util.function.Function;

/** Why a pod is not sure of a node. */
public sealed interface Trouble {
  Pod pod();

  /** Calls the function for this kind of trouble, so that a caller cannot leave a kind out. */
  <T> T fold(
      Function<NoNode, T> noNode,
      Function<Outnumbered, T> outnumbered,
      Function<InDoubt, T> inDoubt,
      Function<DependsOnOrder, T> dependsOnOrder);

  /** Whether a pod is stranded whatever the scheduler does. */
  default boolean isCertain() {
    return this instanceof NoNode || this instanceof Outnumbered;
  }

  /**
   * Every node refuses it.
   *
   * @param refusals of the nodes that its node selector matches, how many do so for each reason
   */
  record NoNode(Pod pod, Map<Reason, Integer> refusals) implements Trouble {
    @Override
    public <T> T fold(
        Function<NoNode, T> noNode,
        Function<Outnumbered, T> outnumbered,
        Function<InDoubt, T> inDoubt,
        Function<DependsOnOrder, T> dependsOnOrder) {
      return noNode.apply(this);
    }
  }

  /** Its nodes have too little of something for all the pods that need them. */
  record Outnumbered(Pod pod, Reason reason) implements Trouble {
    @Override
    public <T> T fold(
        Function<NoNode, T> noNode,
        Function<Outnumbered, T> outnumbered,
        Function<InDoubt, T> inDoubt,
        Function<DependsOnOrder, T> dependsOnOrder) {
      return outnumbered.apply(this);
    }
  }

  /** No node is known to take it, and not every node is known to refuse it. */
  record InDoubt(Pod pod, Reason reason) implements Trouble {
    @Override
    public <T> T fold(
        Function<NoNode, T> noNode,
        Function<Outnumbered, T> outnumbered,
        Function<InDoubt, T> inDoubt,
        Function<DependsOnOrder, T> dependsOnOrder) {
      return inDoubt.apply(this);
    }
  }

  /** A node would take it now, but the pods that go first may leave it none. */
  record DependsOnOrder(Pod pod, Reason reason) implements Trouble {
    @Override
    public <T> T fold(
        Function<NoNode, T> noNode,
        Function<Outnumbered, T> outnumbered,
        Function<InDoubt, T> inDoubt,
        Function<DependsOnOrder, T> dependsOnOrder) {
      return dependsOnOrder.apply(this);
    }
  }
}
