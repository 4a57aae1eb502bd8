package io.brprep.internal.bloodraven.group;

import java.util.Map;

/**
 * What a spec states about its sites' pods.
 *
 * @param shared what all of them have
 * @param bySite what each has of its own, apart from its peers
 */
public record StatedPods(PodTraits shared, Map<String, PodTraits> bySite) {
  public static final StatedPods NONE = new StatedPods(PodTraits.NONE, Map.of());
}
