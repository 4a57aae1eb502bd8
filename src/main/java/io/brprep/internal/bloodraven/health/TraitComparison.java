package io.brprep.internal.bloodraven.health;

import io.brprep.internal.bloodraven.group.Image;
import io.brprep.internal.bloodraven.group.PodTraits;
import io.brprep.internal.bloodraven.group.PodTraits.Part;
import io.brprep.internal.bloodraven.group.PodTraits.Trait;
import io.brprep.internal.kubernetes.values.GoDuration;
import io.brprep.internal.kubernetes.values.Quantity;
import java.util.Optional;
import java.util.Set;

/**
 * Whether a pod has a value that a spec states, however the server or a webhook has respelled it.
 */
final class TraitComparison {
  /** The operator may carry these to the pod in another way, so their absence proves nothing. */
  private static final Set<Part> ONLY_IF_SHOWN =
      Set.of(
          Part.SIDECAR_IMAGE, Part.PEERS, Part.LEASE_TIMEOUT, Part.PEER_CHECK_INTERVAL, Part.ZONE);

  /** Go leaves these out of a container, except in its security context. */
  private static final Set<String> ZERO_VALUES = Set.of("", "false", "0");

  private TraitComparison() {}

  static boolean has(PodTraits pod, Trait trait, String stated) {
    Optional<String> shown = pod.get(trait);
    if (shown.isEmpty()) {
      return ONLY_IF_SHOWN.contains(trait.part())
          || stated.isEmpty()
          || (isOfExtraContainer(trait)
              && !trait.field().startsWith("securityContext.")
              && ZERO_VALUES.contains(stated));
    }
    return stated.equals(shown.get()) || isRespelling(trait, stated, shown.get());
  }

  private static boolean isRespelling(Trait trait, String stated, String shown) {
    if (isImage(trait)) {
      return isCopyOf(new Image(stated), new Image(shown));
    }
    if (trait.part() == Part.LEASE_TIMEOUT || trait.part() == Part.PEER_CHECK_INTERVAL) {
      return GoDuration.parse(stated).equals(GoDuration.parse(shown));
    }
    boolean isAmount =
        trait.part() == Part.RESOURCES
            || trait.part() == Part.SIDECAR_RESOURCES
            || trait.field().startsWith("resources.")
            || trait.field().endsWith(".divisor");
    // The server rounds a pod's amounts up to thousandths.
    return isAmount
        && Quantity.parse(stated)
            .map(amount -> amount.scaled(3))
            .equals(Quantity.parse(shown).map(amount -> amount.scaled(3)));
  }

  /**
   * Whether the pod's image is the stated one, or what a webhook makes of it: mirrored, or pinned.
   */
  private static boolean isCopyOf(Image stated, Image shown) {
    if (stated.digest().isPresent()) {
      return stated.digest().equals(shown.digest());
    }
    boolean mirrored = shown.hasRegistry() && lastName(stated).equals(lastName(shown));
    return stated
            .tag()
            .orElse("latest")
            .equals(shown.tag().orElse(shown.digest().isPresent() ? "" : "latest"))
        && (mirrored || shown.repository().equals(stated.repository()));
  }

  private static String lastName(Image image) {
    return image.repository().substring(image.repository().lastIndexOf('/') + 1);
  }

  /** Whether both images have a tag, and not the same. No webhook changes the version. */
  static boolean isOtherVersion(PodDifference difference) {
    Optional<String> stated = new Image(difference.stated()).tag();
    Optional<String> shown = difference.running().map(Image::new).flatMap(Image::tag);
    return isImage(difference.trait())
        && stated.isPresent()
        && shown.isPresent()
        && !stated.equals(shown);
  }

  private static boolean isImage(Trait trait) {
    return trait.part() == Part.IMAGE
        || trait.part() == Part.SIDECAR_IMAGE
        || (isOfExtraContainer(trait) && trait.field().equals("image"));
  }

  private static boolean isOfExtraContainer(Trait trait) {
    return trait.part() == Part.EXTRA_CONTAINERS || trait.part() == Part.EXTRA_INIT_CONTAINERS;
  }
}
