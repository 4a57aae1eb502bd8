package io.brprep.internal.bloodraven.group;

import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Located;
import java.util.Optional;

/**
 * What the security contexts ask of the MySQL container. The operator passes both on as they are,
 * and the container's own fields outrank the pod's.
 *
 * @param user runAsUser
 * @param nonRoot runAsNonRoot, if it is true
 * @param readOnlyRoot readOnlyRootFilesystem, if it is true
 * @param cannotChangeUser the dropped capabilities, if SETUID or SETGID is gone with them
 */
public record PodSecurity(
    Optional<Located<Long>> user,
    Optional<FieldPath> nonRoot,
    Optional<FieldPath> readOnlyRoot,
    Optional<FieldPath> cannotChangeUser,
    boolean hasFsGroup) {

  public boolean namesOrdinaryUser() {
    return user.isPresent() && user.get().value() != 0;
  }
}
