package io.brprep.internal.bloodraven.group;

import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.podadmission.PodSpec;
import java.time.Instant;
import java.util.Optional;

/**
 * The pod in which a site's MySQL runs.
 *
 * @param hash the operator's mark of the spec that it was made from
 * @param ready whether it is Ready and not terminating
 * @param node empty while it waits for one
 * @param trouble what its own status gives as the reason why it is not Ready
 */
public record SitePod(
    ObjectId group,
    String site,
    Optional<String> hash,
    boolean ready,
    String name,
    Optional<Instant> created,
    Optional<String> node,
    boolean terminating,
    PodTraits traits,
    Optional<PodTrouble> trouble,
    PodSpec spec) {

  /** Kubernetes keeps whole seconds, so a pod of the same second is not older. */
  public boolean isOlderThan(Instant time) {
    return created.map(own -> own.isBefore(time)).orElse(true);
  }
}
