package io.brprep.internal.bloodraven.group.decode;

import io.brprep.internal.bloodraven.group.CopiedParts;
import io.brprep.internal.bloodraven.group.Image;
import io.brprep.internal.bloodraven.group.PodSecurity;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Located;
import io.brprep.internal.document.Cursor;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Converts the parts of a spec that the operator copies into its pods as they are. */
final class PodTemplates {
  private static final List<String> COPIED =
      List.of(
          "podSecurityContext",
          "containerSecurityContext",
          "extraContainers",
          "extraInitContainers",
          "backup.podSecurityContext",
          "backup.containerSecurityContext",
          "dragonfly.podSecurityContext",
          "dragonfly.containerSecurityContext");

  private static final long DEFAULT_GRACE_PERIOD_SECONDS = 60;

  private PodTemplates() {}

  static CopiedParts copied(Cursor spec, Cursor sidecarResources) {
    return new CopiedParts(
        spec.field("podSecurityContext"),
        spec.field("containerSecurityContext"),
        spec.field("extraInitContainers"),
        spec.field("extraContainers"),
        sidecarResources,
        spec.field("podAnnotations"),
        spec.field("terminationGracePeriodSeconds").integer().orElse(DEFAULT_GRACE_PERIOD_SECONDS));
  }

  static List<FieldPath> copiedBlocks(Cursor spec) {
    return COPIED.stream()
        .map(spec::get)
        .filter(block -> !block.node().isEmpty())
        .map(Cursor::path)
        .toList();
  }

  static List<Located<Image>> images(Cursor spec, List<Cursor> containers, Generation generation) {
    List<Cursor> fields = new ArrayList<>();
    fields.add(spec.field("image"));
    fields.add(spec.get(generation.either("sidecarImage", "sidecar.image")));
    fields.add(spec.get("backup.image"));
    if (spec.get("dragonfly.enabled").isTrue()) {
      fields.add(spec.get("dragonfly.image"));
    }
    containers.forEach(container -> fields.add(container.field("image")));
    return fields.stream()
        .flatMap(field -> field.text().map(Image::new).map(field::locate).stream())
        .toList();
  }

  static PodSecurity security(Cursor spec) {
    Cursor pod = spec.field("podSecurityContext");
    Cursor container = spec.field("containerSecurityContext");
    Cursor user = container.field("runAsUser").present().orElse(pod.field("runAsUser"));
    Cursor nonRoot = container.field("runAsNonRoot").present().orElse(pod.field("runAsNonRoot"));
    Cursor capabilities = container.field("capabilities");
    boolean cannotChangeUser =
        !container.field("privileged").isTrue()
            && Stream.of("SETUID", "SETGID")
                .anyMatch(
                    needed ->
                        names(capabilities.field("drop"), needed)
                            && !names(capabilities.field("add"), needed));
    return new PodSecurity(
        user.integer().map(user::locate),
        ifTrue(nonRoot),
        ifTrue(container.field("readOnlyRootFilesystem")),
        cannotChangeUser ? Optional.of(capabilities.field("drop").path()) : Optional.empty(),
        pod.field("fsGroup").exists());
  }

  private static boolean names(Cursor capabilities, String capability) {
    return capabilities.texts().stream()
        .anyMatch(name -> name.equalsIgnoreCase("ALL") || name.equalsIgnoreCase(capability));
  }

  private static Optional<FieldPath> ifTrue(Cursor field) {
    return field.isTrue() ? Optional.of(field.path()) : Optional.empty();
  }
}
