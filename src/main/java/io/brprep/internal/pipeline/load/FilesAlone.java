package io.brprep.internal.pipeline.load;

import com.google.common.base.Suppliers;
import io.brprep.internal.assess.proposal.Counterpart;
import io.brprep.internal.assess.proposal.Manifest;
import io.brprep.internal.assess.proposal.Proposal;
import io.brprep.internal.assess.proposal.Proposer;
import io.brprep.internal.core.AllCores;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/** The groups in files, with no stored ones to compare with. */
public record FilesAlone(ProposedFiles files) implements OfflineLoader {
  @Override
  public <T> List<T> load(Proposer proposer, LoadLog log, Function<Proposal, T> next) {
    Set<ObjectId> changedSecrets = new HashSet<>();
    // A plan waits until all are read, since another may hold the Secret of one of its groups.
    Function<TerraformChanges, List<Supplier<List<T>>>> later =
        plan -> {
          changedSecrets.addAll(plan.changedSecrets());
          return List.of(() -> AllCores.map(plan.offline(proposer, changedSecrets, log), next));
        };
    Function<Manifest, Supplier<List<T>>> atOnce =
        manifest ->
            Suppliers.ofInstance(
                List.of(next.apply(proposer.propose(manifest, new Counterpart.AsRead()))));
    List<T> groups = new ArrayList<>();
    files
        .read(ProposedFiles.DEFAULT_NAMESPACE, atOnce, Optional.of(later), other -> false, log)
        .groups()
        .forEach(part -> groups.addAll(part.get()));
    files.requireSome(groups, log);
    return groups;
  }
}
