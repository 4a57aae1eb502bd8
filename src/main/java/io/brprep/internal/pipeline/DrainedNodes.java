package io.brprep.internal.pipeline;

import static java.util.stream.Collectors.groupingBy;

import io.brprep.internal.assess.proposal.Options;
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
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.values.Names;
import io.brprep.internal.source.cluster.StoredObjects;
import java.util.List;
import java.util.Optional;

/**
 * Finds what the operator runs on the node of a drain, which decides the groups that it concerns.
 */
final class DrainedNodes {
  private DrainedNodes() {}

  /**
   * The options, with the pods filled in if they ask about a drain.
   *
   * @throws UnusableException if there is no such node, or its pods cannot be read
   */
  static Options locate(Options options, StoredObjects cluster) {
    return options.whatIf().filter(WhatIf::needsCluster).orElse(null) instanceof WhatIf.Drain drain
        ? options.asking(onNode(drain.node(), cluster))
        : options;
  }

  private static WhatIf.Drain onNode(String node, StoredObjects cluster) {
    cluster.requireGroups();
    if (!Names.isSubdomain(node)) {
      throw noSuchNode(node, cluster);
    }
    // A list, since that is the right to nodes which every other check needs.
    var exists =
        cluster.start(() -> nodeNames(cluster, Selection.byFields("metadata.name=" + node)));
    Fact<List<SiteWorkload>> pods =
        cluster
            .reader()
            .list(
                Resource.PODS,
                ObjectReader.NO_NAMESPACE,
                new Selection(SiteObjects.MANAGED, "spec.nodeName=" + node),
                SiteObjects::workload);
    if (cluster.require(exists.get()).isEmpty()) {
      throw noSuchNode(node, cluster);
    }
    return new WhatIf.Drain(
        node,
        Optional.of(cluster.require(pods).stream().collect(groupingBy(pod -> pod.id().group()))));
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

  private static UnusableException noSuchNode(String node, StoredObjects cluster) {
    List<String> names = nodeNames(cluster, Selection.ALL).fold(known -> known, gap -> List.of());
    return new UnusableException(
        "--what-if: context %s has no node %s%s"
            .formatted(cluster.context(), Words.quote(node), Spelling.hint(node, names)));
  }
}
