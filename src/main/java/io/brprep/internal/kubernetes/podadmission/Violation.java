package io.brprep.internal.kubernetes.podadmission;

import io.brprep.internal.core.Words;
import java.util.List;

/**
 * A control of the Pod Security Standards that a pod breaks.
 *
 * @param culprits the containers, volumes or values that break it
 */
public record Violation(Control control, List<String> culprits) {

  /** The controls of the baseline level, and then those that the restricted level adds. */
  public enum Control {
    HOST_PROCESS("hostProcess is forbidden"),
    HOST_NAMESPACES("the host's namespaces are forbidden"),
    PRIVILEGED("privileged is forbidden"),
    CAPABILITIES("an added capability is forbidden"),
    HOST_PATH("hostPath volumes are forbidden"),
    HOST_PORTS("hostPort is forbidden"),
    PROBE_HOST("a host in a probe or a hook is forbidden"),
    APP_ARMOR("the AppArmor profile is forbidden"),
    SE_LINUX("the seLinuxOptions are forbidden"),
    PROC_MOUNT("procMount must be Default"),
    SECCOMP("seccompProfile must be RuntimeDefault or Localhost"),
    SYSCTLS("a sysctl is forbidden"),
    VOLUME_TYPES("a volume's type is forbidden"),
    ESCALATION("allowPrivilegeEscalation must be false"),
    NON_ROOT("runAsNonRoot must be true"),
    ROOT_USER("runAsUser must not be 0"),
    DROP_ALL("capabilities must drop ALL and add only NET_BIND_SERVICE");

    private final String demand;

    Control(String demand) {
      this.demand = demand;
    }
  }

  String describe() {
    return control.demand + " (" + Words.few(culprits) + ")";
  }
}
