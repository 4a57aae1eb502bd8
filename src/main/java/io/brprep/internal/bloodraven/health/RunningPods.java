package io.brprep.internal.bloodraven.health;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Image;
import io.brprep.internal.bloodraven.group.OperatorPod;
import io.brprep.internal.bloodraven.group.PodTraits;
import io.brprep.internal.bloodraven.group.PodTraits.Part;
import io.brprep.internal.bloodraven.group.PodTraits.Trait;
import io.brprep.internal.bloodraven.group.SiteNames;
import io.brprep.internal.bloodraven.group.SitePod;
import io.brprep.internal.bloodraven.group.StatedPods;
import io.brprep.internal.core.Fact;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A stored group's pods, and what each lacks of its spec. Only what the spec states is compared, so
 * what a webhook or a LimitRange adds is no difference.
 */
public final class RunningPods {
  private final Group stored;
  private final HealthSource source;
  private final Map<String, SitePod> pods = new LinkedHashMap<>();
  private final Map<String, List<PodDifference>> differences = new HashMap<>();

  private RunningPods(Group stored, HealthSource source, List<SitePod> all) {
    this.stored = stored;
    this.source = source;
    for (String site : stored.sitesByName().keySet()) {
      newest(all, site).filter(pod -> !pod.terminating()).ifPresent(pod -> pods.put(site, pod));
    }
    pods.forEach((site, pod) -> differences.put(site, compare(pod)));
  }

  public static Fact<RunningPods> of(Group stored, HealthSource source) {
    return source.sitePods(stored.id()).map(all -> new RunningPods(stored, source, all));
  }

  /** A site's pod. One that is terminating counts only if it has no other. */
  static Optional<SitePod> newest(List<SitePod> pods, String site) {
    return pods.stream()
        .filter(pod -> pod.site().equals(site))
        .max(
            Comparator.comparing((SitePod pod) -> !pod.terminating())
                .thenComparing(pod -> pod.created().orElse(Instant.MIN)));
  }

  public Optional<SitePod> pod(String site) {
    return Optional.ofNullable(pods.get(site));
  }

  /** What the site's pod lacks, dormant edits included. It is empty for a site with no pod. */
  public List<PodDifference> differences(String site) {
    return differences.getOrDefault(site, List.of());
  }

  /** By site, the image of each pod that does not run the stored one. */
  public Map<String, Image> otherImages() {
    Map<String, Image> images = new LinkedHashMap<>();
    pods.forEach(
        (site, pod) -> {
          if (lacks(site, Part.IMAGE)) {
            pod.traits().image().ifPresent(image -> images.put(site, image));
          }
        });
    return images;
  }

  /** The images as the pods name them, each once. */
  public List<Image> images() {
    return pods.values().stream().flatMap(pod -> pod.traits().image().stream()).distinct().toList();
  }

  /** Whether a proposal asks for the same, so that the pod would lack it under that too. */
  public boolean outlives(PodDifference difference, String site, Group proposal) {
    return difference.stated().equals(stated(proposal, site).get(difference.trait()));
  }

  /**
   * Whether the site never got a part of the stored spec, and has exactly what a proposal asks in
   * its place. Such a site does not restart when that edit is taken back.
   */
  public boolean isAlreadyAt(Group proposal, String site, Part part) {
    if (!lacks(site, part)) {
      return false;
    }
    PodTraits shown = pod(site).orElseThrow().traits().only(part);
    Map<Trait, String> wanted =
        Maps.filterKeys(stated(proposal, site), trait -> trait.part() == part);
    if (part == Part.IMAGE || part == Part.SIDECAR_IMAGE) {
      return wanted.equals(shown.values()); // the same image from another registry is drift
    }
    return wanted.keySet().equals(shown.values().keySet())
        && wanted.entrySet().stream()
            .allMatch(each -> TraitComparison.has(shown, each.getKey(), each.getValue()));
  }

  boolean lacks(String site, Trait trait) {
    return differences(site).stream().anyMatch(difference -> difference.trait().equals(trait));
  }

  private boolean lacks(String site, Part part) {
    return differences(site).stream().anyMatch(difference -> difference.trait().part() == part);
  }

  private List<PodDifference> compare(SitePod pod) {
    PodTraits shown = withPeerNames(pod.traits());
    return stated(stored, pod.site()).entrySet().stream()
        .filter(each -> !TraitComparison.has(shown, each.getKey(), each.getValue()))
        .map(each -> new PodDifference(each.getKey(), each.getValue(), shown.get(each.getKey())))
        .filter(difference -> !isWebhooksDoing(pod, difference))
        .toList();
  }

  /**
   * The operator looks at the Deployment. If that has the value, and made this pod, it is content.
   */
  private boolean isWebhooksDoing(SitePod pod, PodDifference difference) {
    if (TraitComparison.isOtherVersion(difference) || pod.hash().isEmpty()) {
      return false;
    }
    return source
        .siteDeployments(stored.id())
        .fold(
            deployments ->
                deployments.stream()
                    .filter(
                        deployment ->
                            deployment.site().equals(pod.site())
                                && deployment.hash().equals(pod.hash())
                                && deployment.rolledOut())
                    .anyMatch(
                        deployment ->
                            TraitComparison.has(
                                withPeerNames(deployment.traits()),
                                difference.trait(),
                                difference.stated())),
            gap -> false);
  }

  private Map<Trait, String> stated(Group group, String site) {
    StatedPods spec = group.statedPods();
    Map<Trait, String> values = new LinkedHashMap<>(spec.shared().values());
    values.putAll(spec.bySite().getOrDefault(site, PodTraits.NONE).values());
    values.put(
        Trait.of(Part.PEERS),
        group.sitesByName().keySet().stream()
            .filter(other -> !other.equals(site))
            .collect(joining(" ")));
    // A sidecar that is not pinned follows the operator, whose upgrade the group then waits for.
    OperatorHealth.leaderIfInQueue(group, source)
        .flatMap(OperatorPod::defaultSidecar)
        .ifPresent(image -> values.putIfAbsent(Trait.of(Part.SIDECAR_IMAGE), image.reference()));
    StorageRestart.of(group)
        .filter(request -> request.site().equals(site))
        .ifPresent(request -> values.put(Trait.of(Part.STORAGE_RESTART), request.value()));
    return values;
  }

  /** A pod names its peers by their addresses. */
  private PodTraits withPeerNames(PodTraits traits) {
    Map<Trait, String> values = new HashMap<>(traits.values());
    values.computeIfPresent(
        Trait.of(Part.PEERS),
        (peers, addresses) ->
            Splitter.on(',')
                .trimResults()
                .omitEmptyStrings()
                .splitToStream(addresses)
                .map(this::siteAt)
                .collect(joining(" ")));
    return new PodTraits(values);
  }

  private String siteAt(String address) {
    return stored.sitesByName().keySet().stream()
        .filter(site -> SiteNames.isHostOf(address, site, stored))
        .findFirst()
        .orElse(address);
  }
}
