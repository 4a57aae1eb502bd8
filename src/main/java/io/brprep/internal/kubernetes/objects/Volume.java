package io.brprep.internal.kubernetes.objects;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What stands behind a PersistentVolumeClaim. */
public sealed interface Volume {
  /** The claim, or the volume that it names, does not exist. */
  record Missing() implements Volume {}

  /** The claim has no volume yet. */
  record Unbound() implements Volume {}

  /**
   * A PersistentVolume.
   *
   * @param nodeAffinity terms of which one must match; empty if it can be attached anywhere
   * @param labels older volumes give their zones here
   * @param driver its CSI driver
   */
  record Bound(List<NodeTerm> nodeAffinity, Map<String, String> labels, Optional<String> driver)
      implements Volume {}
}
