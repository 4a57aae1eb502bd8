package io.brprep.internal.kubernetes.podadmission;

import com.google.common.collect.Maps;
import io.brprep.internal.kubernetes.values.Quantity;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** What a pod is charged, under the names that a ResourceQuota uses. */
final class QuotaUsage {
  private static final Set<String> STANDARD = Set.of("cpu", "memory", "ephemeral-storage");
  private static final ResourceList ONE_POD =
      new ResourceList(Map.of("pods", Quantity.of(1), "count/pods", Quantity.of(1)));

  private QuotaUsage() {}

  static ResourceList of(PodSpec pod) {
    Size size = pod.size();
    ResourceList overhead = pod.quotaTraits().overhead();
    // Overhead raises only a limit that is set: a pod without one stays unlimited.
    var limited =
        new ResourceList(
            Maps.filterKeys(
                overhead.byName(),
                resource -> size.limits().orZero(resource).isAbove(Quantity.ZERO)));
    return of(size.plus(new Size(overhead, limited))).plus(ONE_POD);
  }

  static ResourceList of(Size size) {
    Map<String, Quantity> charged = new HashMap<>();
    size.requests()
        .byName()
        .forEach(
            (resource, amount) -> {
              charged.put("requests." + resource, amount);
              if (STANDARD.contains(resource) || resource.startsWith("hugepages-")) {
                charged.put(resource, amount);
              }
            });
    Maps.filterKeys(size.limits().byName(), STANDARD::contains)
        .forEach((resource, amount) -> charged.put("limits." + resource, amount));
    return new ResourceList(charged);
  }
}
