package io.brprep.internal.kubernetes.podadmission;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Pods that are valid in themselves, and that a namespace may refuse. */
final class RandomPod {
  static final List<String> PRIORITY_CLASSES = List.of("admission-high", "admission-low");
  static final Map<String, List<String>> AMOUNTS =
      new TreeMap<>(
          Map.of(
              "cpu", List.of("0", "250m", "500m", "1", "2", "4"),
              "memory", List.of("0", "256Mi", "500M", "1Gi", "2Gi", "4Gi"),
              "ephemeral-storage", List.of("0", "1Gi", "2Gi", "3Gi", "5Gi", "8Gi")));

  private static final String HARDENED =
      "{allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}";

  /** Each replaces fields of a context that the level restricted admits. */
  private static final List<String> IN_ANY_CONTEXT =
      List.of(
          "{runAsNonRoot: false}",
          "{runAsNonRoot: true}",
          "{runAsNonRoot: null}",
          "{runAsUser: 0}",
          "{runAsUser: 999}",
          "{seccompProfile: null}",
          "{seccompProfile: {type: Unconfined}}",
          "{seccompProfile: {type: Localhost, localhostProfile: own.json}}",
          "{appArmorProfile: {type: Unconfined}}",
          "{appArmorProfile: {type: RuntimeDefault}}",
          "{seLinuxOptions: {type: spc_t}}",
          "{seLinuxOptions: {type: container_engine_t}}",
          "{seLinuxOptions: {type: container_t, level: 's0:c1'}}",
          "{seLinuxOptions: {role: sysadm_r}}");

  private static final List<String> IN_A_CONTAINERS_CONTEXT =
      List.of(
          "{allowPrivilegeEscalation: null}",
          "{allowPrivilegeEscalation: true}",
          "{capabilities: {drop: [all]}}",
          "{capabilities: {drop: [ALL], add: [NET_BIND_SERVICE]}}",
          "{capabilities: {drop: [ALL], add: [CHOWN, SETUID]}}",
          "{capabilities: {drop: [ALL], add: [SYS_NICE]}}",
          "{procMount: Default}");

  private static final List<String> IN_THE_SPEC =
      List.of(
          "{hostPID: true}",
          "{hostIPC: true}",
          "{hostNetwork: true}",
          "{volumes: [{name: v, hostPath: {path: /data}}]}",
          "{volumes: [{name: v, nfs: {server: filer, path: /data}}]}",
          "{volumes: [{name: v}, {name: w, persistentVolumeClaim: {claimName: data}}]}");

  private final Dice dice;

  RandomPod(Dice dice) {
    this.dice = dice;
  }

  ObjectNode next(String name) {
    ObjectNode pod =
        Dice.yaml(
            "{metadata: {name: %s}, spec: {securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}}}"
                .formatted(name));
    ObjectNode spec = pod.withObject("/spec");
    boolean fullySized = dice.oneIn(2);
    for (int i = dice.below(3); i > 0; i--) {
      ObjectNode init = container("init-" + i, fullySized);
      spec.withArray("/initContainers")
          .add(dice.oneIn(2) ? init.put("restartPolicy", "Always") : init);
    }
    for (int i = dice.below(2); i >= 0; i--) {
      spec.withArray("/containers").add(container("main-" + i, fullySized));
    }
    addQuotaTraits(spec);
    for (int i = dice.below(3); i > 0; i--) {
      loosen(pod);
    }
    if (spec.has("hostNetwork")) {
      spec.withObject("/securityContext").remove("sysctls"); // no pod may have both
    }
    return pod;
  }

  private ObjectNode container(String name, boolean fullySized) {
    ObjectNode container =
        Dice.yaml("{name: %s, image: app, securityContext: %s}".formatted(name, HARDENED));
    AMOUNTS.forEach(
        (resource, amounts) -> {
          int request = dice.below(4);
          if (fullySized || dice.oneIn(3)) {
            container.withObject("/resources/requests").put(resource, amounts.get(request));
          }
          if (fullySized || dice.oneIn(3)) {
            container
                .withObject("/resources/limits")
                .put(resource, amounts.get(request + dice.below(3)));
          }
        });
    if (dice.oneIn(6)) {
      container.withObject("/resources/limits").put("example.com/gpu", 1);
    }
    return container;
  }

  private void addQuotaTraits(ObjectNode spec) {
    if (dice.oneIn(2)) {
      spec.put("priorityClassName", dice.pick(PRIORITY_CLASSES));
    }
    if (dice.oneIn(4)) {
      spec.put("activeDeadlineSeconds", 60);
    }
    if (dice.oneIn(4)) {
      spec.put("runtimeClassName", "admission-sandbox")
          .set("overhead", Dice.yaml("{cpu: 500m, memory: 512Mi}"));
    }
    if (dice.oneIn(3)) {
      String term =
          "{topologyKey: zone, %s}"
              .formatted(
                  dice.pick("namespaces: [other]", "namespaceSelector: {}", "labelSelector: {}"));
      spec.set(
          "affinity",
          Dice.yaml(
              dice.pick(
                      "{podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [%s]}}",
                      "{podAntiAffinity: {preferredDuringSchedulingIgnoredDuringExecution:"
                          + " [{weight: 1, podAffinityTerm: %s}]}}")
                  .formatted(term)));
    }
  }

  private void loosen(ObjectNode pod) {
    ObjectNode main = pod.withObject("/spec/containers/0");
    ObjectNode any =
        pod.at("/spec/initContainers/0") instanceof ObjectNode init && dice.oneIn(2) ? init : main;
    switch (dice.below(9)) {
      case 0, 1 ->
          pod.withObject("/spec/securityContext").setAll(Dice.yaml(dice.pick(IN_ANY_CONTEXT)));
      case 2, 3 -> any.withObject("/securityContext").setAll(Dice.yaml(dice.pick(IN_ANY_CONTEXT)));
      case 4, 5 ->
          any.withObject("/securityContext").setAll(Dice.yaml(dice.pick(IN_A_CONTAINERS_CONTEXT)));
      case 6 -> pod.withObject("/spec").setAll(Dice.yaml(dice.pick(IN_THE_SPEC)));
      case 7 ->
          main.setAll(
              Dice.yaml(
                  dice.pick(
                      "{ports: [{containerPort: 80, hostPort: 80}]}",
                      "{readinessProbe: {tcpSocket: {port: 80, host: localhost}}}",
                      "{lifecycle: {preStop: {httpGet: {port: 80, host: localhost}}}}")));
      default ->
          pod.withObject("/spec/securityContext")
              .putArray("sysctls")
              .addObject()
              .put("value", "1")
              .put(
                  "name",
                  dice.pick(
                      "net.core.somaxconn",
                      "net.ipv4.tcp_syncookies",
                      "net.ipv4.tcp_keepalive_time",
                      "net.ipv4.tcp_rmem",
                      "net.ipv4.tcp_notsent_lowat"));
    }
  }
}
