package io.brprep.internal.pipeline;

import static java.util.stream.Collectors.groupingBy;

import io.brprep.internal.assess.proposal.WhatIf;
import io.brprep.internal.bloodraven.group.SiteWorkload;
import io.brprep.internal.bloodraven.group.decode.SiteObjects;
import io.brprep.internal.bloodraven.view.ObjectReader;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.bloodraven.view.Selection;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Spelling;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.core.Words;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.values.Names;
import io.brprep.internal.source.cluster.StoredObjects;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;

/**
 * Finds the nodes of a drain and what the operator runs on them, which decides the groups that it
 * concerns.
 */
final class DrainedNodes {
  private DrainedNodes() {}

  /**
   * The drain with its nodes and pods.
   *
   * @throws UnusableException if a name or a selector finds no node, or the pods cannot be read
   */
  static WhatIf.Drain locate(WhatIf.Drain drain, StoredObjects cluster) {
    cluster.requireGroups();
    Map<String, Supplier<Fact<List<String>>>> lists = new LinkedHashMap<>();
    for (String word : drain.named()) {
      boolean isSelector = WhatIf.Drain.isSelector(word);
      if (!isSelector && !Names.isSubdomain(word)) {
        throw noSuchNode(word, cluster);
      }
      // A list, since that is the right to nodes which every other check needs.
      Selection selection =
          isSelector ? Selection.byLabels(word) : Selection.byFields("metadata.name=" + word);
      lists.put(word, cluster.start(() -> nodeNames(cluster, selection)));
    }
    Fact<List<PlacedWorkload>> pods = pods(drain.named(), cluster);
    Set<String> nodes = new TreeSet<>();
    lists.forEach(
        (word, list) -> {
          List<String> names = cluster.require(list.get());
          if (names.isEmpty()) {
            throw noSuchNode(word, cluster);
          }
          nodes.addAll(names);
        });
    Map<ObjectId, List<SiteWorkload>> byGroup =
        cluster.require(pods).stream()
            .filter(pod -> nodes.contains(pod.node()))
            .map(PlacedWorkload::workload)
            .collect(groupingBy(pod -> pod.id().group()));
    return new WhatIf.Drain(drain.named(), Optional.of(new WhatIf.Drain.Found(nodes, byGroup)));
  }

  private record PlacedWorkload(String node, SiteWorkload workload) {}

  /** One list: of the one node that is named, or else of all the operator's pods. */
  private static Fact<List<PlacedWorkload>> pods(List<String> named, StoredObjects cluster) {
    boolean isOneNode = named.size() == 1 && !WhatIf.Drain.isSelector(named.get(0));
    return cluster
        .reader()
        .list(
            Resource.PODS,
            ObjectReader.NO_NAMESPACE,
            new Selection(SiteObjects.MANAGED, isOneNode ? "spec.nodeName=" + named.get(0) : ""),
            pod ->
                SiteObjects.workload(pod)
                    .map(
                        workload ->
                            new PlacedWorkload(
                                Cursor.at(pod).get("spec.nodeName").textOrEmpty(), workload)));
  }

  private static Fact<List<String>> nodeNames(StoredObjects cluster, Selection selection) {
    return cluster
        .reader()
        .list(
            Resource.NODES,
            ObjectReader.NO_NAMESPACE,
            selection,
            node -> Optional.of(ObjectId.of(node).name()));
  }

  private static UnusableException noSuchNode(String word, StoredObjects cluster) {
    List<String> names =
        WhatIf.Drain.isSelector(word)
            ? List.of()
            : nodeNames(cluster, Selection.ALL).fold(known -> known, gap -> List.of());
    return new UnusableException(
        "--what-if: context %s has no node %s%s"
            .formatted(cluster.context(), Words.quote(word), Spelling.hint(word, names)));
  }
}
