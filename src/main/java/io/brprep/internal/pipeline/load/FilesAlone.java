package io.brprep.internal.pipeline.load;

import io.brprep.internal.assess.proposal.Counterpart;
import io.brprep.internal.assess.proposal.Proposal;
import io.brprep.internal.assess.proposal.Proposer;
import io.brprep.internal.core.AllCores;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The groups in files, with no stored ones to compare with. */
public record FilesAlone(ProposedFiles files) implements OfflineLoader {
  @Override
  public <T> List<T> load(Proposer proposer, LoadLog log, Function<Proposal, T> next) {
    List<T> groups =
        files
            .read(
                ProposedFiles.DEFAULT_NAMESPACE,
                manifest -> next.apply(proposer.propose(manifest, new Counterpart.AsRead())),
                Optional.of(plan -> AllCores.map(plan.offline(proposer, log), next)),
                other -> false,
                log)
            .groups();
    files.requireSome(groups, log);
    return groups;
  }
}
