package io.brprep.internal.bloodraven.group;

import com.google.common.collect.Maps;
import java.util.Map;
import java.util.Optional;

/**
 * Those values of a site's pod that come from the group's spec, in a form in which a spec, a
 * Deployment and a pod can be held against each other.
 */
public record PodTraits(Map<Trait, String> values) {
  public static final PodTraits NONE = new PodTraits(Map.of());

  /** The parts of a spec that show in a pod. */
  public enum Part {
    IMAGE,
    RESOURCES,
    SIDECAR_IMAGE,
    SIDECAR_RESOURCES,
    POD_SECURITY_CONTEXT,
    CONTAINER_SECURITY_CONTEXT,
    /** The other sites, in order. */
    PEERS,
    /** A request that restarts the site as drift does, but with the hash that it has. */
    STORAGE_RESTART,
    EXTRA_CONTAINERS,
    EXTRA_INIT_CONTAINERS,
    POD_LABELS,
    POD_ANNOTATIONS,
    TERMINATION_GRACE_PERIOD_SECONDS,
    LEASE_TIMEOUT,
    PEER_CHECK_INTERVAL,
    ZONE;

    /** Whether the operator restarts a site for it. An edit to any other part lies dormant. */
    public boolean causesDrift() {
      return compareTo(STORAGE_RESTART) <= 0;
    }
  }

  /**
   * One value.
   *
   * @param item the name of the extra container, label or annotation, or empty
   * @param field its place within the part or the item, such as {@code limits.memory}, or empty
   */
  public record Trait(Part part, String item, String field) {
    public static Trait of(Part part) {
      return new Trait(part, "", "");
    }
  }

  public Optional<String> get(Trait trait) {
    return Optional.ofNullable(values.get(trait));
  }

  /** The image of the container {@code mysql}. */
  public Optional<Image> image() {
    return get(Trait.of(Part.IMAGE)).map(Image::new);
  }

  public PodTraits only(Part part) {
    return new PodTraits(Map.copyOf(Maps.filterKeys(values, trait -> trait.part() == part)));
  }
}
