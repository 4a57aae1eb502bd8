package io.brprep.internal.kubernetes.scheduler;

import com.google.common.base.Splitter;
import io.brprep.internal.core.Gap;
import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.Pod;
import io.brprep.internal.kubernetes.objects.Volume;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Each of the pod's volumes must be able to follow it. On its present node they are attached. */
final class Volumes implements Constraint {
  private static final String OLD_PREFIX = "failure-domain.beta.kubernetes.io/";
  private static final String PREFIX = "topology.kubernetes.io/";
  private static final List<String> PLACES = List.of("zone", "region");
  private static final Splitter SEVERAL = Splitter.on("__").trimResults();

  private final Pod pod;
  private final Scene scene;
  private final long arrivingClaims;

  Volumes(Pod pod, Scene scene) {
    this.pod = pod;
    this.scene = scene;
    arrivingClaims = claimsOf(scene.arrivals().stream().map(Arrival::pod).toList());
  }

  @Override
  public Fit on(Node node) {
    if (pod.node().equals(Optional.of(node.name()))) {
      return Fit.yes();
    }
    Fit fit = Fit.yes();
    for (String claim : pod.scheduling().claims()) {
      fit =
          fit.and(
              scene
                  .storage()
                  .volumeOf(new ObjectId(pod.id().namespace(), claim))
                  .fold(volume -> follows(claim, volume, node), Volumes::unread));
    }
    return fit;
  }

  private Fit follows(String claim, Volume volume, Node node) {
    if (!(volume instanceof Volume.Bound bound)) {
      return volume instanceof Volume.Missing
          ? Fit.no(Reason.Kind.VOLUME_MISSING, claim)
          : Fit.cannotTell(Reason.Kind.VOLUME_UNBOUND, claim);
    }
    if (!NodeSelection.allows(bound.nodeAffinity(), node) || !isInItsZone(bound, node)) {
      return Fit.no(Reason.Kind.VOLUME, claim);
    }
    return bound.driver().map(driver -> withinLimit(driver, node)).orElse(Fit.yes());
  }

  /** A node that has no zone or region label at all takes any volume. */
  private static boolean isInItsZone(Volume.Bound volume, Node node) {
    Map<String, String> labels = node.labels();
    boolean located = false;
    boolean matches = true;
    for (String place : PLACES) {
      for (String key : List.of(OLD_PREFIX + place, PREFIX + place)) {
        located |= labels.containsKey(key);
        String allowed = volume.labels().get(key);
        String actual = labels.getOrDefault(key, labels.getOrDefault(PREFIX + place, ""));
        matches &= allowed == null || SEVERAL.splitToList(allowed).contains(actual);
      }
    }
    return matches || !located;
  }

  /** The volumes of the other pods are not read, so each claim is taken to be of this driver. */
  private Fit withinLimit(String driver, Node node) {
    long atMost = arrivingClaims + claimsOf(scene.residentsOf(node));
    return scene
        .storage()
        .attachLimits()
        .fold(
            limits ->
                atMost <= limits.getOrDefault(node.name(), Map.of()).getOrDefault(driver, atMost)
                    ? Fit.yes()
                    : Fit.cannotTell(Reason.Kind.ATTACH_LIMIT, driver),
            Volumes::unread);
  }

  private static long claimsOf(List<Pod> pods) {
    return pods.stream().mapToLong(each -> each.scheduling().claims().size()).sum();
  }

  private static Fit unread(Gap gap) {
    return Fit.cannotTell(Reason.Kind.UNREAD, gap.describe());
  }
}
