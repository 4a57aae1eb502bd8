package io.brprep.internal.bloodraven.eviction;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.decode.Groups;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.bloodraven.release.Release;
import io.brprep.internal.bloodraven.view.ClusterOrigin;
import io.brprep.internal.bloodraven.view.ClusterView;
import io.brprep.internal.bloodraven.view.Reads;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.bloodraven.view.Survey;
import io.brprep.internal.core.Fact;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.scheduler.Trouble;
import io.brprep.internal.source.cluster.GivenObjects;
import io.brprep.testing.Sample;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Groups that are about to fail over from iad to pdx, with nodes and pods as objects that an API
 * server takes. All its names and labels are its own, so that many fleets can share one server.
 */
final class SampleFleet {
  private static final Sample GOOD = Sample.good(Generation.V1_8).runningOn("iad");

  final String name;
  final List<Unit> units = new ArrayList<>();
  final List<JsonNode> nodes = new ArrayList<>();
  final List<JsonNode> pods = new ArrayList<>();

  /** Groups that taint the same nodes: those of the pools NAME-iad and NAME-pdx. */
  record Unit(String name, List<Group> groups) {
    List<Map<String, String>> taints() {
      return groups.stream()
          .map(group -> Map.of("key", group.taintKey(), "value", "true", "effect", "NoExecute"))
          .toList();
    }
  }

  SampleFleet(String name) {
    this.name = name;
  }

  Unit addUnit(int groups) {
    String unit = name + "-u" + units.size();
    JsonNode manifest =
        GOOD.with("spec.sites.0.taintNodeSelector", "{pool: %s-iad}".formatted(unit))
            .with("spec.sites.1.taintNodeSelector", "{pool: %s-pdx}".formatted(unit))
            .tree();
    units.add(
        new Unit(
            unit,
            IntStream.range(0, groups)
                .mapToObj(index -> new ObjectId(name, unit + "-g" + index))
                .map(id -> Groups.from(id, Release.V1_8, manifest, manifest.get("status")))
                .toList()));
    return units.get(units.size() - 1);
  }

  /** Adds a node of one of the unit's sites, and returns its name. The standby's are tainted. */
  String addNode(Unit unit, String site, int cpu) {
    String labels =
        "unit: %1$s, pool: %1$s-%2$s, %3$s-zone: %2$s".formatted(unit.name(), site, name);
    return addNode(labels, site.equals("pdx") ? unit.taints() : List.of(), cpu);
  }

  /** Adds a node that no group taints. */
  void addSpareNode(int cpu) {
    addNode(name + "-zone: annex", List.of(), cpu);
  }

  private String addNode(String labels, List<Map<String, String>> taints, int cpu) {
    String node = name + "-n" + nodes.size();
    var object =
        (ObjectNode)
            Sample.yaml(
                """
                metadata: {name: %1$s, labels: {kubernetes.io/hostname: %1$s, fleet: %2$s, %3$s}}
                status:
                  allocatable: {cpu: %4$d, memory: 64Gi, pods: 110}
                  conditions: [{type: Ready, status: "True"}]
                """
                    .formatted(node, name, labels, cpu));
    object.putObject("spec").set("taints", new ObjectMapper().valueToTree(taints));
    nodes.add(object);
    return node;
  }

  /**
   * Adds a pod that may use any node of the fleet.
   *
   * @param node empty for a pod that waits
   * @param spec further fields, in YAML
   */
  void addPod(String app, String node, int cpu, String spec) {
    JsonNode pod =
        Sample.yaml(
            """
            metadata: {name: %1$s-%2$d, namespace: %3$s, labels: {app: %1$s}}
            spec:
              nodeName: "%4$s"
              nodeSelector: {fleet: %3$s}
              terminationGracePeriodSeconds: 0
              containers: [{name: app, image: app, resources: {requests: {cpu: %5$d, memory: 1Gi}}}]
            """
                .formatted(app, pods.size(), name, node, cpu));
    pod.withObjectProperty("spec").setAll((ObjectNode) Sample.yaml("{" + spec + "}"));
    pods.add(pod);
  }

  /** Does some work on a view of the nodes and pods as they are now. */
  <R> R ask(Function<ClusterView, R> work) {
    var objects = new GivenObjects(Map.of(Resource.NODES, nodes, Resource.PODS, pods));
    var origin = new ClusterOrigin("test", "memory");
    var survey = new Survey(new Reads(objects, origin, Runnable::run, step -> {}), List.of(), true);
    return survey.settle(List.of(name), (unused, view) -> work.apply(view)).get(0);
  }

  /** What a gate says of the wave: the troubles of the one way in which it can go. */
  List<Trouble> troubles(List<Unit> wave) {
    return known(ask(view -> new Relocation(failovers(wave, view), view).outcomes()))
        .get(0)
        .placement()
        .troubles();
  }

  /** What the finding says of it. */
  List<Trouble> evictedInTrouble(List<Unit> wave) {
    return known(ask(view -> new Relocation(failovers(wave, view), view).evictedInTrouble()));
  }

  /** Whether each wave fits once those before it have moved. */
  List<Boolean> forecast(List<List<Unit>> waves) {
    return ask(
        view -> {
          var forecast = new Forecast(view);
          List<Boolean> fits = new ArrayList<>();
          for (List<Unit> wave : waves) {
            fits.add(forecast.fits(failovers(wave, view)));
            forecast.play(failovers(wave, view));
          }
          return fits;
        });
  }

  private static List<Displacement> failovers(List<Unit> wave, ClusterView view) {
    return wave.stream()
        .flatMap(unit -> unit.groups().stream())
        .map(
            group ->
                new Disruption(
                    group,
                    group,
                    List.of(),
                    Optional.of("iad"),
                    List.of("pdx"),
                    Set.of(),
                    Optional.empty()))
        .map(disruption -> new Displacement(disruption, true, view))
        .toList();
  }

  private static <T> T known(Fact<T> fact) {
    return fact.fold(
        value -> value,
        gap -> {
          throw new AssertionError(gap.describe());
        });
  }
}
