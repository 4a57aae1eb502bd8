package io.brprep.internal.bloodraven.health;

import com.google.common.base.Splitter;
import io.brprep.internal.bloodraven.group.Annotation;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.LongOperations;
import io.brprep.internal.kubernetes.values.Quantity;
import java.util.List;
import java.util.Optional;

/**
 * A request that restarts one site by an ordered update, so that its file system can grow. The
 * operator never removes the annotation; it is done once the site's pod has the same.
 *
 * @param value the annotation's, as {@code SITE/CLAIM_UID/SIZE}
 */
public record StorageRestart(String site, String value) {

  /**
   * The group's request, while it counts: under OrderedUpdate, for a claim that awaits that size.
   */
  public static Optional<StorageRestart> of(Group group) {
    String value = Annotation.STORAGE_RESTART.on(group).orElse("");
    List<String> parts = Splitter.on('/').splitToList(value);
    if (parts.size() != 3 || !group.strategy().isOrdered()) {
      return Optional.empty();
    }
    Optional<Quantity> size = Quantity.parse(parts.get(2));
    return group
        .status()
        .flatMap(status -> status.operations().volume(parts.get(0)))
        .filter(LongOperations.VolumeGrowth::awaitsRemount)
        .filter(
            volume ->
                volume.requestedSize().isEmpty()
                    || Quantity.parse(volume.requestedSize()).equals(size))
        .map(volume -> new StorageRestart(volume.site(), value));
  }
}
