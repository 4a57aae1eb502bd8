package io.brprep.internal.bloodraven.health;

import com.google.common.base.CaseFormat;
import io.brprep.internal.bloodraven.group.Annotation;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.PodTraits.Part;
import io.brprep.internal.bloodraven.group.PodTraits.Trait;
import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Words;
import java.util.Optional;

/**
 * Something that a stored group asks of a site's pod, and that the pod does not have.
 *
 * @param running the pod's own value, if it has one
 */
public record PodDifference(Trait trait, String stated, Optional<String> running) {

  /** Whether the operator restarts the site for it. Recreate does so for any difference. */
  public boolean restartsUnder(Group.Strategy strategy) {
    return trait.part().causesDrift() || strategy.isRecreate();
  }

  /** The field of the group that asks for it. */
  public FieldPath field(Group group, String site) {
    FieldPath ofSite = group.site(site).map(Site::path).orElse(Group.SITES);
    return switch (trait.part()) {
      case RESOURCES -> ofSite.field("resources");
      case ZONE -> ofSite.field("zone");
      case PEERS -> Group.SITES;
      case STORAGE_RESTART -> Annotation.STORAGE_RESTART.path();
      default -> FieldPath.of(("spec." + name(group)).split("\\.", -1));
    };
  }

  /** The field with its item, such as {@code extraContainers[exporter]}, and no value. */
  public String subject(Group group) {
    return name(group) + (trait.item().isEmpty() ? "" : "[" + Words.abridge(trait.item()) + "]");
  }

  /**
   * With both values, unless they are a label's, an annotation's or an extra container's, which may
   * be secret.
   */
  String describe(Group group) {
    if (trait.part() == Part.STORAGE_RESTART) {
      return "the restart that storage-restart asks for is still to come";
    }
    if (!trait.item().isEmpty()) {
      return subject(group) + " differs";
    }
    return "%s%s is %s in the pod and %s in the spec"
        .formatted(
            name(group),
            trait.field().isEmpty() ? "" : "." + trait.field(),
            running.orElse("unset"),
            stated);
  }

  private String name(Group group) {
    Generation generation = group.release().generation();
    String plain = CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.LOWER_CAMEL, trait.part().name());
    return switch (trait.part()) {
      case SIDECAR_IMAGE -> generation.either(plain, "sidecar.image");
      case SIDECAR_RESOURCES -> generation.either(plain, "sidecar.resources");
      case LEASE_TIMEOUT, PEER_CHECK_INTERVAL -> "sidecar." + plain;
      case PEERS -> "the list of other sites";
      default -> plain;
    };
  }
}
