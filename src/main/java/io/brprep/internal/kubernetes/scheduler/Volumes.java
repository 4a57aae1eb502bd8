package io.brprep.internal.kubernetes.scheduler;

import com.google.common.base.Splitter;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.Pod;
import io.brprep.internal.kubernetes.objects.Volume;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Each of the pod's volumes must be able to follow it. On its present node they are attached. */
final class Volumes implements Constraint {
  private static final String OLD_PREFIX = "failure-domain.beta.kubernetes.io/";
  private static final String PREFIX = "topology.kubernetes.io/";
  private static final List<String> PLACES = List.of("zone", "region");
  private static final Splitter SEVERAL = Splitter.on("__").trimResults();

  private final Pod pod;
  private final Scene scene;

  Volumes(Pod pod, Scene scene) {
    this.pod = pod;
    this.scene = scene;
  }

  @Override
  public Fit on(Node node) {
    if (pod.node().equals(Optional.of(node.name()))) {
      return Fit.yes();
    }
    Fit fit = Fit.yes();
    for (String claim : pod.scheduling().claims()) {
      fit = fit.and(volumeOf(claim).fold(volume -> follows(claim, volume, node), Volumes::unread));
    }
    return fit;
  }

  /** The limits of those drivers that the pod is known to use. */
  List<Supply> supplies() {
    Set<String> drivers = new TreeSet<>();
    for (String claim : pod.scheduling().claims()) {
      if (volumeOf(claim) instanceof Fact.Known<Volume> known
          && known.value() instanceof Volume.Bound bound) {
        bound.driver().ifPresent(drivers::add);
      }
    }
    List<Supply> supplies = new ArrayList<>();
    for (String driver : drivers) {
      if (limitOf(driver) instanceof Fact.Known<Supply> limit) {
        supplies.add(limit.value());
      }
    }
    return supplies;
  }

  private Fact<Volume> volumeOf(String claim) {
    return scene.storage().volumeOf(new ObjectId(pod.id().namespace(), claim));
  }

  private Fact<Supply> limitOf(String driver) {
    return scene.storage().attachLimits().map(all -> new AttachLimit(driver, all, pod, scene));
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
    if (bound.driver().isEmpty()) {
      return Fit.yes();
    }
    return limitOf(bound.driver().get())
        .fold(limit -> limit.after(List.of(), pod).on(node), Volumes::unread);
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

  private static Fit unread(Gap gap) {
    return Fit.cannotTell(Reason.Kind.UNREAD, gap.describe());
  }
}
