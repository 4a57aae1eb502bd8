package io.brprep.internal.bloodraven.view;

import static java.util.stream.Collectors.toMap;

import io.brprep.internal.bloodraven.group.SiteId;
import io.brprep.internal.core.Fact;
import io.brprep.internal.kubernetes.objects.Job;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.Pod;
import io.brprep.internal.kubernetes.objects.Volume;
import io.brprep.internal.kubernetes.objects.decode.Jobs;
import io.brprep.internal.kubernetes.objects.decode.Volumes;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How pods and their volumes are read for placement: all, or those of some nodes and groups. */
final class PodTopics {
  private static final String WHAT = Resource.PODS.plural();

  static final Topic<Topic.Whole, Pods> ALL =
      Topic.once(
          WHAT, reads -> list(ObjectReader.NO_NAMESPACE, Selection.ALL, reads).map(Pods::new));

  static final Topic<String, List<Pod>> ON_NODE = Topic.each(WHAT, PodTopics::onNode).partOf(ALL);

  static final Topic<ObjectId, List<Pod>> OF_GROUP =
      Topic.each(WHAT, PodTopics::ofGroup).partOf(ALL);

  static final Topic<ObjectId, Volume> VOLUME_OF_CLAIM =
      Topic.each(Resource.VOLUMES.plural(), PodTopics::volume);

  static final Topic<Topic.Whole, Map<String, Map<String, Long>>> ATTACH_LIMITS =
      Topic.once(Resource.CSI_NODES.plural(), PodTopics::attachLimits);

  static final Topic<ObjectId, Optional<Job>> JOBS = Topic.byName(Resource.JOBS, Jobs::job);

  private PodTopics() {}

  private static Fact<List<Pod>> onNode(String node, Reads reads) {
    return list(ObjectReader.NO_NAMESPACE, Selection.byFields("spec.nodeName=" + node), reads);
  }

  /** A group whose name is too long to be in a label has no pods. */
  private static Fact<List<Pod>> ofGroup(ObjectId group, Reads reads) {
    List<Selection> selections = Selection.covering(List.of(SiteId.podLabels(group)));
    return selections.isEmpty()
        ? Fact.known(List.of())
        : list(group.namespace(), selections.get(0), reads)
            .map(pods -> new Pods(pods).ofSites(group));
  }

  private static Fact<List<Pod>> list(String namespace, Selection selection, Reads reads) {
    return reads
        .objects()
        .list(Resource.PODS, namespace, selection.without(Pruning.POD), reads.workloads()::pod);
  }

  private static Fact<Volume> volume(ObjectId claim, Reads reads) {
    return reads
        .objects()
        .get(Resource.CLAIMS, claim)
        .flatMap(
            found -> {
              Optional<String> name = found.flatMap(Volumes::boundBy);
              if (name.isEmpty()) {
                return Fact.known(found.isEmpty() ? new Volume.Missing() : new Volume.Unbound());
              }
              return reads
                  .objects()
                  .get(Resource.VOLUMES, new ObjectId(ObjectReader.NO_NAMESPACE, name.get()))
                  .map(volume -> volume.map(Volumes::volume).orElse(new Volume.Missing()));
            });
  }

  private static Fact<Map<String, Map<String, Long>>> attachLimits(Reads reads) {
    return reads
        .objects()
        .list(
            Resource.CSI_NODES,
            ObjectReader.NO_NAMESPACE,
            node -> Optional.of(Volumes.attachLimits(node)))
        .map(
            limits ->
                limits.stream()
                    .collect(
                        toMap(Map.Entry::getKey, Map.Entry::getValue, (first, twin) -> first)));
  }
}
