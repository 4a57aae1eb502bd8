package io.brprep.internal.kubernetes.podadmission;

import com.google.common.collect.Maps;
import io.brprep.internal.document.Cursor;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What Pod Security reads of a pod's or a container's {@code securityContext}. A field that only
 * the other of the two has is empty.
 *
 * @param seccomp the type of the profile
 * @param appArmor the type of the profile
 * @param seLinux the options that are set, by name
 * @param forbidsEscalation whether allowPrivilegeEscalation is set, to false
 */
public record SecurityContext(
    Optional<Boolean> runAsNonRoot,
    Optional<Long> runAsUser,
    Optional<String> seccomp,
    Optional<String> appArmor,
    Map<String, String> seLinux,
    boolean hostProcess,
    boolean privileged,
    boolean forbidsEscalation,
    List<String> addedCapabilities,
    List<String> droppedCapabilities,
    Optional<String> procMount,
    List<String> sysctls) {

  public static SecurityContext from(Cursor context) {
    return new SecurityContext(
        context.field("runAsNonRoot").present().map(Cursor::isTrue),
        context.field("runAsUser").integer(),
        context.get("seccompProfile.type").text(),
        context.get("appArmorProfile.type").text(),
        Map.copyOf(
            Maps.filterValues(
                context.field("seLinuxOptions").textMap(), value -> !value.isEmpty())),
        context.get("windowsOptions.hostProcess").isTrue(),
        context.field("privileged").isTrue(),
        context.field("allowPrivilegeEscalation").isFalse(),
        context.get("capabilities.add").texts(),
        context.get("capabilities.drop").texts(),
        context.field("procMount").text(),
        context.field("sysctls").items().stream()
            .map(sysctl -> sysctl.field("name").textOrEmpty())
            .toList());
  }
}
