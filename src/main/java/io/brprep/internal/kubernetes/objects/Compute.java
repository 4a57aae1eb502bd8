package io.brprep.internal.kubernetes.objects;

import io.brprep.internal.core.FieldPath;
import io.brprep.internal.kubernetes.values.Quantity;
import java.util.Map;
import java.util.Optional;

/** A container's requests and limits, by resource name. */
public record Compute(
    FieldPath path, Map<String, Quantity> requests, Map<String, Quantity> limits) {
  public Optional<Quantity> limit(String resource) {
    return Optional.ofNullable(limits.get(resource));
  }

  /** An absent request equals its limit, as in Kubernetes. */
  public Optional<Quantity> request(String resource) {
    return Optional.ofNullable(requests.get(resource)).or(() -> limit(resource));
  }
}
