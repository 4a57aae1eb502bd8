package io.brprep.internal.kubernetes.objects;

import io.brprep.internal.kubernetes.values.Quantity;
import java.util.List;
import java.util.Map;

/** A namespace's bounds and defaults for the resources of its pods. */
public record LimitRange(ObjectId id, List<Limits> perContainer, List<Limits> perPod) {
  /**
   * One entry.
   *
   * @param maxRatio of limit to request
   */
  public record Limits(
      Load min, Load max, Load defaultLimit, Load defaultRequest, Map<String, Quantity> maxRatio) {}
}
