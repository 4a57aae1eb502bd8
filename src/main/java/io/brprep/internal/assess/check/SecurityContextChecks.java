package io.brprep.internal.assess.check;

import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Image;
import io.brprep.internal.bloodraven.group.PodSecurity;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Gap;

/**
 * Security contexts under which MySQL cannot start. The operator mounts nothing writable but the
 * data and the configuration. The official image starts as root, and then changes to its own user.
 */
final class SecurityContextChecks {
  private SecurityContextChecks() {}

  static void unrunnable(Group group, Findings findings) {
    PodSecurity security = group.pods().security();
    if (security.readOnlyRoot().isPresent()) {
      readOnlyRoot(group, security.readOnlyRoot().get(), findings);
    }
    if (security.namesOrdinaryUser()) {
      return;
    }
    if (security.nonRoot().isPresent() && security.user().isPresent()) {
      findings.about(
          security.user().get().path(),
          "the kubelet starts no container as root under runAsNonRoot");
    } else if (security.nonRoot().isPresent()) {
      ofOfficialImage(
          group,
          security.nonRoot().get(),
          "the image's user is root, so the kubelet does not start it without a runAsUser",
          findings);
    } else if (security.cannotChangeUser().isPresent()) {
      ofOfficialImage(
          group,
          security.cannotChangeUser().get(),
          "the image starts as root, and needs SETUID and SETGID to become the user mysql",
          findings);
    }
  }

  private static void readOnlyRoot(Group group, FieldPath field, Findings findings) {
    boolean movesTemporaryFiles =
        group.allSettings().anyMatch(entry -> entry.written().endsWith("tmpdir"));
    if (movesTemporaryFiles) {
      findings.cannotTell(
          new Gap(Gap.Cause.UNTELLING, field.toString(), "it depends on where mysqld writes"));
    } else {
      ofOfficialImage(
          group,
          field,
          "mysqld writes to /tmp and /var/run/mysqld, and the operator mounts no volume there",
          findings);
    }
  }

  private static void ofOfficialImage(
      Group group, FieldPath field, String fault, Findings findings) {
    if (group.image().filter(Image::isOfficialMysql).isPresent()) {
      findings.about(field, fault);
    } else {
      findings.cannotTell(
          new Gap(Gap.Cause.UNTELLING, field.toString(), "it depends on how the image is built"));
    }
  }

  static void withoutFsGroup(Group group, Findings findings) {
    PodSecurity security = group.pods().security();
    if (security.namesOrdinaryUser() && !security.hasFsGroup()) {
      findings.about(
          security.user().orElseThrow().path(),
          "without an fsGroup this user cannot write to a volume that root or another user owns");
    }
  }
}
