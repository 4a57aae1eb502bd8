package io.brprep.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Maps;
import io.brprep.internal.assess.proposal.Options;
import io.brprep.internal.assess.result.GroupResult;
import io.brprep.internal.assess.result.Report;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.bloodraven.view.ClusterOrigin;
import io.brprep.internal.bloodraven.view.ObjectReader;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.document.Documents;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.pipeline.Pipeline;
import io.brprep.internal.pipeline.Rehearsal;
import io.brprep.internal.pipeline.load.ListedGroups;
import io.brprep.internal.source.cluster.GivenObjects;
import io.brprep.internal.source.cluster.GivenSource;
import io.brprep.internal.source.recording.RecordingFile;
import io.brprep.internal.source.recording.RecordingSource;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Copies of the {@link Estate}, each with its own nodes. One group has a divergent site. */
public final class PlayedFleet {
  private static final List<String> NAMES = List.of("ledger", "orders", "search", "billing");
  private static final String SICK = "billing";

  private PlayedFleet() {}

  /** Records the four groups of the README. */
  public static void record(Path file) {
    record(file, NAMES);
  }

  /** Returns the live report of {@code -A}. */
  public static Report record(Path file, List<String> names) {
    ObjectReader sound = estate(false);
    Map<Resource, Map<ObjectId, JsonNode>> objects = new EnumMap<>(Resource.class);
    for (String name : names) {
      ObjectReader estate = name.equals(SICK) ? estate(true) : sound;
      int index = names.indexOf(name);
      for (Resource resource : Resource.values()) {
        Map<ObjectId, JsonNode> ofKind =
            objects.computeIfAbsent(resource, unused -> new TreeMap<>());
        estate
            .list(
                resource,
                ObjectReader.NO_NAMESPACE,
                object -> Optional.of(renamed(object, name, index)))
            .use(
                found -> found.forEach(object -> ofKind.putIfAbsent(ObjectId.of(object), object)),
                gap -> {
                  throw new AssertionError(gap);
                });
      }
    }

    var cluster =
        new GivenObjects(Maps.transformValues(objects, each -> List.copyOf(each.values())));
    var source =
        new RecordingSource(
            new GivenSource(new ClusterOrigin("played", "memory"), "default", cluster),
            new RecordingFile(file.toString(), file),
            () -> Estate.NOW);
    Report report =
        Pipeline.of(Options.DEFAULT, source, Estate.NOW)
            .runLive(new ListedGroups(Optional.empty(), true, ""));
    List<ObjectId> groups = report.groups().stream().map(GroupResult::id).toList();
    source.saveAround(groups, filling -> Rehearsal.of(groups, filling, Estate.NOW));
    return report;
  }

  /** The estate's certificate has the names of one group alone, so the copies go without TLS. */
  private static ObjectReader estate(boolean sick) {
    Sample group =
        Sample.good(Generation.V1_8)
            .with("spec.image", "mysql:9.7.1")
            .without("spec.tls")
            .runningOn("iad");
    if (sick) {
      group =
          group
              .with("status.sites.1.recoveryState", "RecoveryBlocked")
              .with("status.sites.1.divergentTransactionCount", "17")
              .with(
                  "status.sites.1.divergentGtid", "'3e11fa47-71ca-11e1-9e33-c80aa9429562:101-117'");
    }
    var estate = new Estate(Generation.V1_8);
    estate.run(group);
    for (String site : List.of("iad", "pdx", "reader")) {
      estate.edit("Pod/" + site, pod -> pod.with("spec.tolerations", "[{operator: Exists}]"));
    }
    return estate.holding(List.of(group)).objects();
  }

  private static JsonNode renamed(JsonNode object, String name, int index) {
    int number = index + 1;
    String text =
        object
            .toString()
            .replace("ledger", name)
            .replaceAll("\"(iad|pdx|reader)-1\"", "\"$1-" + number + "\"")
            .replace("203.0.113.2", "203.0.%s.%s".formatted(113 - index / 20, index % 20 + 1))
            .replace("\"web\"", "\"" + name + "-api\"")
            .replace(Estate.GROUP_UID, "group-" + number);
    return Documents.parse(text).get(0).root();
  }
}
