package io.brprep.internal.bloodraven.group;

import io.brprep.internal.kubernetes.objects.ObjectId;
import java.util.Optional;

/**
 * A pod of the operator itself.
 *
 * @param defaultSidecar the image that it gives to a group that pins none
 * @param pacesRollouts whether, after its own upgrade, it restarts one group at a time
 */
public record OperatorPod(
    ObjectId id,
    boolean ready,
    Optional<Image> image,
    Optional<Image> defaultSidecar,
    boolean pacesRollouts,
    Optional<PodTrouble> trouble) {

  /** The label selector that finds it, unless its chart was given another name. */
  public static final String SELECTOR = "app.kubernetes.io/name=bloodraven";
}
