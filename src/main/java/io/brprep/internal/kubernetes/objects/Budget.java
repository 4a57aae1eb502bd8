package io.brprep.internal.kubernetes.objects;

import java.util.List;
import java.util.Optional;

/**
 * A PodDisruptionBudget. Without a selector it covers no pod; with an empty one, all.
 *
 * @param disruptionsAllowed how many more pods the API server lets a drain evict
 * @param releasesUnready whether a pod that is not Ready may go, whatever that number is
 */
public record Budget(
    ObjectId id,
    Optional<List<Requirement>> selector,
    long disruptionsAllowed,
    boolean releasesUnready) {
  public boolean covers(Pod pod) {
    return pod.id().namespace().equals(id.namespace())
        && selector
            .filter(requirements -> Requirement.allMet(requirements, pod.labels()))
            .isPresent();
  }
}
