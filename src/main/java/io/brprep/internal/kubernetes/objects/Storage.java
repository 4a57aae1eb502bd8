package io.brprep.internal.kubernetes.objects;

import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * What was read about the volumes of pods that move.
 *
 * @param volumes by claim
 * @param attachLimits by node and CSI driver, how many volumes can be attached, if that is limited
 */
public record Storage(
    Map<ObjectId, Fact<Volume>> volumes, Fact<Map<String, Map<String, Long>>> attachLimits) {
  public static final Storage UNREAD = new Storage(Map.of(), Fact.unknown(Gap.unread("csinodes")));

  public Fact<Volume> volumeOf(ObjectId claim) {
    return volumes.getOrDefault(claim, Fact.unknown(Gap.unread("persistentvolumes")));
  }

  /** What could not be read about the pod's volumes. */
  public List<Gap> gapsOf(Pod pod) {
    List<Gap> gaps = new ArrayList<>();
    for (String claim : pod.scheduling().claims()) {
      volumeOf(new ObjectId(pod.id().namespace(), claim))
          .use(volume -> attachLimits.use(limits -> {}, gaps::add), gaps::add);
    }
    return gaps;
  }
}
