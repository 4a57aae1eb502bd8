package io.brprep.internal.pipeline.load;

import io.brprep.internal.assess.proposal.Proposer;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.source.cluster.StoredObjects;
import java.util.List;

/** Live groups of any namespaces. */
public record GroupsById(List<ObjectId> ids) implements LiveLoader {
  @Override
  public Loaded load(Proposer proposer, StoredObjects cluster, LoadLog log) {
    cluster.requireGroups();
    return NamedGroups.propose(cluster.groups(ids), proposer, cluster, log);
  }
}
