package io.brprep.internal.kubernetes.objects;

import java.util.List;
import java.util.Optional;

/** A PodDisruptionBudget. Without a selector it covers no pod; with an empty one, all. */
public record Budget(ObjectId id, Optional<List<Requirement>> selector) {
  public boolean covers(Pod pod) {
    return pod.id().namespace().equals(id.namespace())
        && selector
            .filter(requirements -> Requirement.allMet(requirements, pod.labels()))
            .isPresent();
  }
}
