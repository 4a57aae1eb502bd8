package io.brprep.internal.pipeline;

import io.brprep.internal.bloodraven.group.Image;
import io.brprep.internal.bloodraven.group.OperatorPod;
import io.brprep.internal.bloodraven.group.decode.OperatorObjects;
import io.brprep.internal.bloodraven.release.OperatorVersion;
import io.brprep.internal.bloodraven.view.ObjectReader;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.bloodraven.view.Selection;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import io.brprep.internal.source.cluster.StoredObjects;
import java.util.List;
import java.util.Optional;

/** Finds the release of the operator that a cluster runs, from the tag of its Ready pods. */
final class RunningRelease {
  private RunningRelease() {}

  static Fact<OperatorVersion> in(StoredObjects cluster) {
    return cluster
        .reader()
        .list(
            Resource.PODS,
            ObjectReader.NO_NAMESPACE,
            Selection.byLabels(OperatorPod.SELECTOR),
            OperatorObjects::pod)
        .flatMap(RunningRelease::of);
  }

  private static Fact<OperatorVersion> of(List<OperatorPod> pods) {
    List<Optional<OperatorVersion>> releases =
        pods.stream()
            .filter(OperatorPod::ready)
            .map(pod -> pod.image().flatMap(Image::tag).flatMap(OperatorVersion::parse))
            .distinct()
            .toList();
    if (releases.size() == 1 && releases.get(0).isPresent()) {
      return Fact.known(releases.get(0).get());
    }
    return Fact.unknown(
        new Gap(
            Gap.Cause.FAILED,
            "the operator's pods",
            releases.isEmpty() ? "none is Ready" : "their tags do not name one release"));
  }
}
