package io.brprep.internal.bloodraven.group;

import static java.util.Objects.requireNonNull;

import io.brprep.internal.kubernetes.objects.Compute;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.podadmission.PodSpec;
import io.brprep.internal.kubernetes.values.Quantity;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The Deployment of a site.
 *
 * @param hash the operator's mark of the spec that its template was made from
 * @param rolledOut whether its one pod is of that template, and available
 * @param renderer the mark of the operator's release that last rendered it, or empty
 * @param written when its spec was last stored
 * @param failure Kubernetes' words for why it gets no pod, or no Ready one in time
 */
public record SiteDeployment(
    ObjectId group,
    String site,
    Optional<String> hash,
    boolean rolledOut,
    Optional<Image> image,
    Optional<Compute> resources,
    PodTraits traits,
    Optional<String> failure,
    String renderer,
    Optional<Instant> written,
    PodSpec template) {

  /** Whether the template has all that a client can compare with the spec. */
  public boolean shows(Group spec) {
    return image.equals(spec.image())
        && isSame(resources, spec.site(site).flatMap(Site::resources));
  }

  /** Amounts compare by value, since the server respells those of a Deployment. */
  public static boolean isSame(Optional<Compute> one, Optional<Compute> other) {
    return Stream.<Function<Compute, Map<String, Quantity>>>of(Compute::requests, Compute::limits)
        .allMatch(part -> isSame(one.map(part).orElse(Map.of()), other.map(part).orElse(Map.of())));
  }

  private static boolean isSame(Map<String, Quantity> one, Map<String, Quantity> other) {
    return one.keySet().equals(other.keySet())
        && one.entrySet().stream()
            .allMatch(
                entry -> {
                  Quantity theirs = requireNonNull(other.get(entry.getKey()));
                  return !entry.getValue().isAbove(theirs) && !theirs.isAbove(entry.getValue());
                });
  }
}
