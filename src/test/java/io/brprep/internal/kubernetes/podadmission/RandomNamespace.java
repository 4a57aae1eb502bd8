package io.brprep.internal.kubernetes.podadmission;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The labels, LimitRanges and ResourceQuotas of a namespace, as the server accepts them. */
final class RandomNamespace {
  private static final List<String> SCOPES =
      List.of(
          "{scopes: [Terminating]}",
          "{scopes: [NotTerminating, NotBestEffort]}",
          "{scopes: [CrossNamespacePodAffinity]}",
          "{scopes: [PriorityClass]}",
          "{scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: In, values:"
              + " [admission-high]}]}}",
          "{scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: NotIn, values:"
              + " [admission-high]}]}}",
          "{scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator:"
              + " DoesNotExist}]}}");
  private static final List<String> SCOPED_CAPS =
      List.of(
          "pods: 2",
          "count/pods: 2",
          "cpu: 3",
          "requests.cpu: 2500m",
          "limits.cpu: 6",
          "memory: 3Gi",
          "requests.memory: 2G",
          "limits.memory: 6Gi",
          "requests.example.com/gpu: 1");
  private static final List<String> OTHER_CAPS =
      List.of(
          "ephemeral-storage: 6Gi",
          "requests.ephemeral-storage: 5Gi",
          "limits.ephemeral-storage: 9Gi",
          "services: 0");

  private final Dice dice;

  RandomNamespace(Dice dice) {
    this.dice = dice;
  }

  ObjectNode namespace(String name, boolean enforced) {
    ObjectNode namespace = Dice.yaml("{metadata: {name: %s}}".formatted(name));
    String label = "pod-security.kubernetes.io/" + (enforced ? "enforce" : "warn");
    namespace
        .withObject("/metadata/labels")
        .put(
            label,
            dice.pick(
                "privileged", "baseline", "baseline", "restricted", "restricted", "restricted"))
        .put(
            label + "-version",
            dice.pick(
                "latest", "latest", "latest", "v1.7", "v1.18", "v1.22", "v1.28", "v1.33", "v1.40"));
    return namespace;
  }

  ObjectNode limitRange(String name) {
    ObjectNode range = Dice.yaml("{metadata: {name: %s}}".formatted(name));
    boolean perPod = dice.oneIn(3);
    ObjectNode entry =
        range.withArray("/spec/limits").addObject().put("type", perPod ? "Pod" : "Container");
    RandomPod.AMOUNTS.forEach(
        (resource, amounts) -> {
          // The amounts ascend, as the server demands of a range.
          Map<String, Integer> steps = new TreeMap<>(Map.of("min", 1, "max", 4 + dice.below(2)));
          if (!perPod) {
            steps.putAll(Map.of("defaultRequest", 1 + dice.below(2), "default", 2 + dice.below(3)));
          }
          steps.forEach(
              (field, step) -> {
                if (dice.oneIn(4)) {
                  entry.withObject("/" + field).put(resource, amounts.get(step));
                }
              });
          if (dice.oneIn(8)) {
            entry
                .withObject("/maxLimitRequestRatio")
                .put(resource, dice.pick("1", "2", "2.5", "4"));
          }
        });
    return range;
  }

  /** The status is that which the controller would write. */
  ObjectNode quota(String name) {
    ObjectNode quota = Dice.yaml("{metadata: {name: %s}}".formatted(name));
    ObjectNode spec = quota.withObject("/spec");
    List<String> caps = new ArrayList<>(SCOPED_CAPS);
    if (dice.oneIn(8)) {
      spec.putArray("scopes").add("BestEffort");
      caps = List.of("pods: 1");
    } else if (dice.oneIn(2)) {
      spec.setAll(Dice.yaml(dice.pick(SCOPES)));
    } else {
      caps.addAll(OTHER_CAPS);
    }
    ObjectNode hard = spec.putObject("hard");
    for (int i = dice.below(2); i >= 0; i--) {
      hard.setAll(Dice.yaml(dice.pick(caps)));
    }
    ObjectNode status = quota.putObject("status").set("hard", hard);
    hard.properties()
        .forEach(
            cap -> {
              String used =
                  cap.getKey().matches(".*(memory|storage)")
                      ? dice.pick("0", "1Gi", "2Gi", "7Gi")
                      : dice.pick("0", "0", "1", "2");
              status.withObject("/used").put(cap.getKey(), used);
            });
    return quota;
  }
}
