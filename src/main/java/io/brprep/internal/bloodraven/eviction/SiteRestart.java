package io.brprep.internal.bloodraven.eviction;

import com.google.common.collect.Maps;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.bloodraven.group.SiteId;
import io.brprep.internal.bloodraven.pods.NextPod;
import io.brprep.internal.kubernetes.objects.Containers;
import io.brprep.internal.kubernetes.objects.Containers.Container;
import io.brprep.internal.kubernetes.objects.Load;
import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.NodeTerm;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.Pod;
import io.brprep.internal.kubernetes.objects.Scheduling;
import io.brprep.internal.kubernetes.podadmission.ContainerSpec;
import io.brprep.internal.kubernetes.podadmission.LimitDefaults;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The pod that a site has, and the one that it is about to get.
 *
 * @param next its node is the present one's, where its volume is attached
 */
public record SiteRestart(ObjectId group, Site site, Optional<Pod> present, Pod next) {
  /**
   * The group says only part of what a pod has. The rest, such as a container that a webhook
   * injects or a toleration that admission adds, is taken from the present pod.
   *
   * @param site as the group is to declare it
   * @param running the group's MySQL pods
   * @param defaults those that the namespace may fill in, of which the largest count
   */
  static SiteRestart of(
      Site site, Group before, Group after, List<Pod> running, List<LimitDefaults> defaults) {
    Optional<Pod> present =
        running.stream()
            .filter(pod -> SiteId.of(pod).map(SiteId::site).equals(Optional.of(site.name())))
            .findFirst();
    List<ContainerSpec> declared =
        before
            .site(site.name())
            .map(was -> NextPod.declared(before, was).containers())
            .orElse(List.of());
    Containers old =
        present.map(Pod::containers).orElse(Containers.of(List.of(), Load.NONE, Load.NONE));
    Map<String, String> labels = new HashMap<>(after.pods().labels().value());
    labels.putAll(
        Maps.filterKeys(
            present.map(Pod::labels).orElse(Map.of()),
            key -> !before.pods().labels().value().containsKey(key)));
    labels.putAll(SiteId.podLabels(after.id()));
    var unseen = new ObjectId(after.id().namespace(), after.objectName(site.name()));
    return new SiteRestart(
        after.id(),
        site,
        present,
        new Pod(
            present.map(Pod::id).orElse(unseen),
            present.flatMap(Pod::node),
            labels,
            Pod.Owner.NONE,
            Containers.of(
                containers(old, declared, NextPod.declared(after, site).containers(), defaults),
                Load.NONE,
                old.overhead()),
            scheduling(site, after, present)));
  }

  /** Whether the next pod needs room that the present one does not hold for it. */
  boolean grows() {
    Load held = present.map(Pod::requests).orElse(Load.NONE);
    return !next.requests().minus(held).equals(Load.NONE);
  }

  /** The same restart, if the next pod takes the place of the present one. It most often does. */
  SiteRestart inPlace() {
    if (grows() || next.node().isEmpty()) {
      return this;
    }
    Scheduling rules = next.scheduling();
    List<NodeTerm> itsNode = List.of(NodeTerm.naming(next.node().get()));
    return new SiteRestart(
        group, site, present, next.withScheduling(rules.withNodes(rules.nodeSelector(), itsNode)));
  }

  public Optional<String> zone() {
    return site.zone().map(zone -> zone.value());
  }

  private static List<Container> containers(
      Containers old,
      List<ContainerSpec> before,
      List<ContainerSpec> after,
      List<LimitDefaults> defaults) {
    List<Container> all = new ArrayList<>();
    for (Container container : old.all()) {
      if (named(before, container.name()).isEmpty() && named(after, container.name()).isEmpty()) {
        all.add(container);
      }
    }
    for (ContainerSpec spec : after) {
      Load running =
          old.all().stream()
              .filter(container -> container.name().equals(spec.name()))
              .map(Container::requests)
              .reduce(Load.NONE, Load::max);
      Load requests =
          Stream.concat(
                  Stream.of(spec.size()), defaults.stream().map(each -> each.fill(spec.size())))
              .map(size -> Load.of(size.requests().byName()))
              .reduce(Load.NONE, Load::max);
      Optional<ContainerSpec> earlier = named(before, spec.name());
      if (spec.name().equals(NextPod.INIT) && earlier.isPresent()) {
        // No spec sizes this container, so in a stored site it is as large as its pod shows.
        requests = running;
      }
      // A container that is declared as before gets again whatever admission gave it last time.
      all.add(
          new Container(
              spec.name(),
              spec.phase(),
              earlier.equals(Optional.of(spec)) ? requests.max(running) : requests,
              spec.hostPorts()));
    }
    return all;
  }

  private static Scheduling scheduling(Site site, Group group, Optional<Pod> present) {
    Scheduling old = present.map(Pod::scheduling).orElse(Scheduling.ANYWHERE);
    Map<String, String> selector = new HashMap<>(old.nodeSelector());
    site.zone().ifPresent(zone -> selector.put(Node.ZONE_LABEL, zone.value()));
    List<Scheduling.Toleration> tolerations = new ArrayList<>(old.tolerations());
    tolerations.add(0, Scheduling.Toleration.of(group.readOnlyTaint()));
    return old.withNodes(selector, old.nodeAffinity()).withTolerations(tolerations);
  }

  private static Optional<ContainerSpec> named(List<ContainerSpec> specs, String name) {
    return specs.stream().filter(spec -> spec.name().equals(name)).findFirst();
  }
}
