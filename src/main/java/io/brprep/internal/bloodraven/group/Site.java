package io.brprep.internal.bloodraven.group;

import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Located;
import io.brprep.internal.kubernetes.objects.Compute;
import io.brprep.internal.kubernetes.values.Quantity;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One MySQL instance of a group.
 *
 * @param serviceType its own, else the group's, else ClusterIP
 * @param settings its own mysqlConf, which overlays the group's, in byte order of its keys
 */
public record Site(
    FieldPath path,
    String name,
    Role role,
    Optional<Located<String>> zone,
    Optional<Located<Map<String, String>>> selector,
    Optional<Located<String>> address,
    String serviceType,
    Optional<Located<Long>> nodePort,
    Optional<Located<String>> storageClass,
    Optional<Quantity> storageSize,
    Optional<Compute> resources,
    List<Setting> settings) {

  /** What a site may become. */
  public enum Role {
    CANDIDATE,
    DISASTER_RECOVERY,
    READER,
    /** A word that this release of brprep does not know. */
    UNKNOWN
  }

  public boolean isCandidate() {
    return role == Role.CANDIDATE;
  }

  /** The selector of the nodes that the operator taints. It never taints a reader's. */
  public Optional<Located<Map<String, String>>> taintSelector() {
    return selector.filter(unused -> role != Role.READER);
  }
}
