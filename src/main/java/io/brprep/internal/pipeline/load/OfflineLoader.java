package io.brprep.internal.pipeline.load;

import io.brprep.internal.assess.proposal.Proposal;
import io.brprep.internal.assess.proposal.Proposer;
import java.util.List;
import java.util.function.Function;

/** Reads the groups of a run that has no cluster, and pairs each with what is stored. */
public interface OfflineLoader {
  /**
   * Hands on each proposal as soon as nothing else in the input can alter it.
   *
   * @param next may be called on any thread
   * @return what {@code next} made of the proposals, in the order of the report
   */
  <T> List<T> load(Proposer proposer, LoadLog log, Function<Proposal, T> next);
}
