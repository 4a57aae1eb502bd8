package io.brprep.internal.pipeline;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import io.brprep.internal.assess.proposal.WhatIf;
import io.brprep.internal.assess.result.GroupResult;
import io.brprep.internal.assess.result.Report;
import io.brprep.internal.bloodraven.group.SitePod;
import io.brprep.internal.bloodraven.group.SiteWorkload;
import io.brprep.internal.bloodraven.group.decode.SiteObjects;
import io.brprep.internal.bloodraven.progress.WatchPlan;
import io.brprep.internal.bloodraven.view.ObjectReader;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.bloodraven.view.Selection;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Spelling;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.core.Words;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.values.Names;
import io.brprep.internal.source.cluster.StoredObjects;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Reads the sites' own pods, for what only those tell: their node, and their hash. */
public final class SitePods {
  private SitePods() {}

  /**
   * Finds what the operator runs on the node of a drain.
   *
   * @throws UnusableException if there is no such node, or its pods cannot be read
   */
  public static WhatIf.Drain onNode(String node, StoredObjects cluster) {
    cluster.requireGroups();
    if (!Names.isSubdomain(node)) {
      throw noSuchNode(node, cluster);
    }
    ObjectReader store = cluster.store();
    // A list, since that is the right to nodes which every other check needs.
    var exists =
        CompletableFuture.supplyAsync(
            () -> nodeNames(store, Selection.byFields("metadata.name=" + node)),
            cluster.executor());
    Fact<List<SiteWorkload>> pods =
        store.list(
            Resource.PODS,
            ObjectReader.NO_NAMESPACE,
            new Selection(SiteObjects.MANAGED, "spec.nodeName=" + node),
            SiteObjects::workload);
    if (!cluster.require(exists.join()).contains(node)) {
      throw noSuchNode(node, cluster);
    }
    return new WhatIf.Drain(
        node,
        Optional.of(cluster.require(pods).stream().collect(groupingBy(pod -> pod.id().group()))));
  }

  private static Fact<List<String>> nodeNames(ObjectReader store, Selection selection) {
    return store.list(
        Resource.NODES,
        ObjectReader.NO_NAMESPACE,
        selection,
        node -> Optional.of(ObjectId.of(node).name()));
  }

  private static UnusableException noSuchNode(String node, StoredObjects cluster) {
    List<String> names =
        nodeNames(cluster.store(), Selection.ALL).fold(known -> known, gap -> List.of());
    return new UnusableException(
        "--what-if: context %s has no node %s%s"
            .formatted(cluster.origin().context(), Words.quote(node), Spelling.hint(node, names)));
  }

  /**
   * Adds the pods' hashes to the baselines, in one list. If that cannot be read they stay without,
   * and a watch that needs them says so.
   */
  public static Report withHashes(Report report, StoredObjects cluster) {
    List<ObjectId> restarting =
        report.groups().stream()
            .filter(group -> group.baseline().filter(WatchPlan::restartsASite).isPresent())
            .map(GroupResult::id)
            .toList();
    if (restarting.isEmpty()) {
      return report;
    }
    Set<String> namespaces = restarting.stream().map(ObjectId::namespace).collect(toSet());
    Map<ObjectId, List<SitePod>> pods =
        cluster
            .store()
            .list(
                Resource.PODS,
                namespaces.size() == 1 ? namespaces.iterator().next() : ObjectReader.NO_NAMESPACE,
                Selection.byLabels(SiteObjects.selector(restarting)),
                SiteObjects::pod)
            .fold(known -> known.stream().collect(groupingBy(SitePod::group)), gap -> Map.of());
    return report.withEach(
        group ->
            group.followed(
                group
                    .baseline()
                    .map(plan -> plan.withHashesOf(pods.getOrDefault(group.id(), List.of()))),
                group.watch()));
  }
}
