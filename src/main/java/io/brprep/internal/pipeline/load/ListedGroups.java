package io.brprep.internal.pipeline.load;

import io.brprep.internal.assess.proposal.Manifest;
import io.brprep.internal.assess.proposal.Proposer;
import io.brprep.internal.assess.proposal.Source;
import io.brprep.internal.bloodraven.view.ObjectReader;
import io.brprep.internal.bloodraven.view.Selection;
import io.brprep.internal.core.Words;
import io.brprep.internal.source.cluster.StoredObjects;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The live groups of a namespace or of the cluster.
 *
 * @param namespace the one that the user asked for
 * @param labels a selector, or empty for all
 */
public record ListedGroups(Optional<String> namespace, boolean everywhere, String labels)
    implements LiveLoader {
  @Override
  public Loaded load(Proposer proposer, StoredObjects cluster, LoadLog log) {
    cluster.requireGroups();
    String chosen =
        everywhere ? ObjectReader.NO_NAMESPACE : namespace.orElse(cluster.source().namespace());
    List<Manifest> listed = Manifest.ofStored(cluster.groupsIn(chosen, Selection.byLabels(labels)));
    List<Manifest> concerned = proposer.concerned(listed);
    log.requireSome(
        listed, Source.CLUSTER.name(), describe(chosen) + " of context " + cluster.context());
    return new Loaded(
        proposer.asStored(concerned),
        Map.of(),
        everywhere && labels.isEmpty() && concerned.size() == listed.size());
  }

  private String describe(String chosen) {
    String where = everywhere ? "any namespace" : "namespace " + chosen;
    return labels.isEmpty() ? where : "the selection " + Words.quote(labels) + " in " + where;
  }
}
