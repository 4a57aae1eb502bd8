package io.brprep.internal.kubernetes.podadmission;

import com.google.common.collect.Maps;
import io.brprep.internal.kubernetes.podadmission.Violation.Control;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The controls of the Pod Security level baseline, which the level restricted has too. */
final class BaselineStandard {
  private static final Set<String> CONFINED = Set.of("RuntimeDefault", "Localhost");
  private static final Set<String> CAPABILITIES =
      Set.of(
          "AUDIT_WRITE",
          "CHOWN",
          "DAC_OVERRIDE",
          "FOWNER",
          "FSETID",
          "KILL",
          "MKNOD",
          "NET_BIND_SERVICE",
          "SETFCAP",
          "SETGID",
          "SETPCAP",
          "SETUID",
          "SYS_CHROOT");

  /** The minor version of Kubernetes from which each is allowed. */
  private static final Map<String, Integer> SE_LINUX_TYPES =
      Map.of(
          "container_t", 0, "container_init_t", 0, "container_kvm_t", 0, "container_engine_t", 31);

  /** The minor version of Kubernetes from which each is allowed. */
  private static final Map<String, Integer> SYSCTLS =
      Map.ofEntries(
          Map.entry("kernel.shm_rmid_forced", 0),
          Map.entry("net.ipv4.ip_local_port_range", 0),
          Map.entry("net.ipv4.ip_unprivileged_port_start", 0),
          Map.entry("net.ipv4.ping_group_range", 0),
          Map.entry("net.ipv4.tcp_syncookies", 0),
          Map.entry("net.ipv4.ip_local_reserved_ports", 27),
          Map.entry("net.ipv4.tcp_fin_timeout", 29),
          Map.entry("net.ipv4.tcp_keepalive_intvl", 29),
          Map.entry("net.ipv4.tcp_keepalive_probes", 29),
          Map.entry("net.ipv4.tcp_keepalive_time", 29),
          Map.entry("net.ipv4.tcp_rmem", 32),
          Map.entry("net.ipv4.tcp_wmem", 32),
          Map.entry("net.ipv4.tcp_notsent_lowat", 37),
          Map.entry("net.ipv4.tcp_slow_start_after_idle", 37));

  private BaselineStandard() {}

  static void check(PodSpec pod, int minorVersion, Violations violations) {
    violations.inAnyContext(Control.HOST_PROCESS, SecurityContext::hostProcess);
    violations.add(Control.HOST_NAMESPACES, pod.hostNamespaces().stream());
    violations.inAnyContext(Control.PRIVILEGED, SecurityContext::privileged);
    violations.inAnyContext(
        Control.CAPABILITIES, context -> !CAPABILITIES.containsAll(context.addedCapabilities()));
    violations.inVolumes(Control.HOST_PATH, "hostPath"::equals);
    violations.inContainers(Control.HOST_PORTS, container -> !container.hostPorts().isEmpty());
    violations.inAnyContext(Control.APP_ARMOR, context -> isUnconfined(context.appArmor()));
    violations.add(
        Control.APP_ARMOR,
        Maps.filterValues(
            pod.appArmorAnnotations(), profile -> !profile.matches("|runtime/default|localhost/.*"))
            .keySet()
            .stream());
    violations.inAnyContext(
        Control.SE_LINUX, context -> !allowsSeLinux(context.seLinux(), minorVersion));
    violations.inAnyContext(
        Control.PROC_MOUNT, context -> !context.procMount().orElse("Default").equals("Default"));
    violations.add(
        Control.SYSCTLS,
        pod.security().sysctls().stream().filter(name -> !allows(SYSCTLS, name, minorVersion)));
    if (minorVersion >= 19) {
      violations.inAnyContext(Control.SECCOMP, context -> isUnconfined(context.seccomp()));
    }
    if (minorVersion >= 34) {
      violations.inContainers(Control.PROBE_HOST, ContainerSpec::probesAnotherHost);
    }
  }

  private static boolean isUnconfined(Optional<String> profile) {
    return profile.isPresent() && !CONFINED.contains(profile.get());
  }

  private static boolean allowsSeLinux(Map<String, String> options, int minorVersion) {
    String type = options.get("type");
    return !options.containsKey("user")
        && !options.containsKey("role")
        && (type == null || allows(SE_LINUX_TYPES, type, minorVersion));
  }

  private static boolean allows(Map<String, Integer> allowedSince, String name, int minorVersion) {
    Integer since = allowedSince.get(name);
    return since != null && since <= minorVersion;
  }
}
