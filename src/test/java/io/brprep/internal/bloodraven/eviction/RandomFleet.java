package io.brprep.internal.bloodraven.eviction;

import io.brprep.internal.kubernetes.objects.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Makes fleets whose units compete for a few shared nodes. */
final class RandomFleet {
  private static final String APART =
      """
      affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution:
        [{topologyKey: %s, labelSelector: {matchLabels: {app: %s}}}]}}
      """;
  private static final String SPREAD =
      """
      topologySpreadConstraints: [{topologyKey: %s, maxSkew: 1, whenUnsatisfiable: DoNotSchedule,
        labelSelector: {matchLabels: {app: %s}}, nodeTaintsPolicy: %s}]
      """;

  final SampleFleet fleet;

  /** Each unit is in one of them. */
  final List<List<SampleFleet.Unit>> waves = new ArrayList<>();

  private final Random random;

  RandomFleet(int seed) {
    fleet = new SampleFleet("fleet" + seed);
    random = new Random(seed * 0x9E3779B97F4A7C15L); // close seeds would begin with like numbers
    for (int left = between(2, 4); left > 0; left--) {
      addUnit();
    }
    for (int left = between(0, 2); left > 0; left--) {
      fleet.addSpareNode(between(2, 6));
    }
    if (between(1, 4) == 1) {
      fleet.addPod("batch", "", between(3, 6), "");
    }
    int half = between(1, fleet.units.size() - 1);
    waves.add(fleet.units.subList(0, half));
    waves.add(fleet.units.subList(half, fleet.units.size()));
  }

  private void addUnit() {
    SampleFleet.Unit unit = fleet.addUnit(between(1, 3));
    for (int left = between(1, 2); left > 0; left--) {
      fleet.addNode(unit, "pdx", between(1, 6));
    }
    for (int left = between(1, 2); left > 0; left--) {
      String node = fleet.addNode(unit, "iad", 6);
      String app = between(0, 1) == 0 ? "web" : "cache";
      String rules = rules(unit, app);
      int cpu = between(1, 2);
      for (int replicas = between(1, 3); replicas > 0; replicas--) {
        fleet.addPod(app, node, cpu, rules);
      }
    }
  }

  private String rules(SampleFleet.Unit unit, String app) {
    String zone = fleet.name + "-zone";
    return switch (between(0, 15)) {
      case 0, 1, 2, 3, 4, 5 -> "nodeSelector: {unit: %s}".formatted(unit.name());
      case 6 -> APART.formatted(Node.HOST_LABEL, app);
      case 7 -> APART.formatted(zone, "cache");
      case 8 -> SPREAD.formatted(zone, app, between(0, 1) == 0 ? "Honor" : "Ignore");
      case 9, 10 ->
          "tolerations: [{key: %s, operator: Exists}]".formatted(unit.groups().get(0).taintKey());
      default -> "";
    };
  }

  private int between(int least, int most) {
    return least + random.nextInt(most - least + 1);
  }
}
