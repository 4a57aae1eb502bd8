package io.brprep.internal.kubernetes.objects;

import io.brprep.internal.bloodraven.view.Snapshot;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import java.util.Map;

/**
 * What was read about the volumes of pods that move.
 *
 * @param volumes by claim
 * @param attachLimits by node and CSI driver, how many volumes can be attached, if that is limited
 */
public record Storage(
    Snapshot.Lookup<ObjectId, Volume> volumes, Fact<Map<String, Map<String, Long>>> attachLimits) {
  public static final Storage UNREAD =
      new Storage(Snapshot.Lookup.none("persistentvolumes"), Fact.unknown(Gap.offline("csinodes")));
}
