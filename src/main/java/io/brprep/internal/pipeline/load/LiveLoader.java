package io.brprep.internal.pipeline.load;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.assess.proposal.Proposal;
import io.brprep.internal.assess.proposal.Proposer;
import io.brprep.internal.assess.result.Report;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.source.cluster.StoredObjects;
import java.util.List;
import java.util.Map;

/** Reads the groups of a run that has a cluster, and pairs each with what that stores. */
public interface LiveLoader {
  /**
   * What was loaded.
   *
   * @param pending the other objects that the same apply creates
   * @param isEveryGroup whether the cluster has no group but these
   */
  record Loaded(
      List<Proposal> proposals,
      Map<Resource, Map<ObjectId, JsonNode>> pending,
      boolean isEveryGroup) {}

  /**
   * Loads the groups in the order of the report.
   *
   * @throws UnusableException if groups cannot be read in this cluster at all
   */
  Loaded load(Proposer proposer, StoredObjects cluster, LoadLog log);

  /** Adds to the report what only this loader knows. */
  default Report complete(Report report, StoredObjects cluster) {
    return report;
  }
}
