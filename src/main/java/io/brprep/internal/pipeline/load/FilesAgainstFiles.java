package io.brprep.internal.pipeline.load;

import io.brprep.internal.assess.proposal.Counterpart;
import io.brprep.internal.assess.proposal.Manifest;
import io.brprep.internal.assess.proposal.Proposal;
import io.brprep.internal.assess.proposal.Proposer;
import io.brprep.internal.bloodraven.release.GroupKind;
import io.brprep.internal.core.AllCores;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.kubernetes.apply.Retention;
import io.brprep.internal.source.files.Input;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * The groups in files, each against its namesake among those that --from names.
 *
 * @param prune whether a stored group that the input lacks is deleted
 */
public record FilesAgainstFiles(ProposedFiles files, String oldPath, List<Input> old, boolean prune)
    implements OfflineLoader {
  @Override
  public <T> List<T> load(Proposer proposer, LoadLog log, Function<Proposal, T> next) {
    String fallback = files.namespace().orElse(ProposedFiles.DEFAULT_NAMESPACE);
    SavedGroups saved = SavedGroups.read(old, fallback);
    if (saved.isEmpty() && !prune) {
      throw new UnusableException(
          "no " + GroupKind.KIND + " found in " + oldPath + ", which --from names");
    }
    ProposedFiles.Read<Proposal> read =
        files.read(
            fallback, manifest -> propose(manifest, saved, proposer), SavedGroups::isCompared, log);
    // A patch that only the old tree has is a change too.
    log.skipsOf(old);
    saved.unrendered(old, files.inputs(), read.groups()).forEach(log::skip);
    UnrenderedChanges.between(saved.others(), read.kept(), prune && log.isWhole())
        .forEach(log::skip);
    List<Proposal> proposals =
        new ArrayList<>(
            new InputSecrets(read.kept(), fallback, read.groups(), proposer.options().apply())
                .against(saved.others(), prune && log.isWhole()));
    // A group that seems to be gone may be in an input that could not be read.
    List<Manifest> lacking = log.isWhole() ? saved.lacking(proposals) : List.of();
    if (prune) {
      lacking.forEach(stored -> pruned(stored, proposer, log).ifPresent(proposals::add));
    } else {
      log.leaveUnpruned(lacking.size());
    }
    files.requireSome(proposals, log);
    return AllCores.map(proposals, next);
  }

  /** The deletion of a stored group that the input lacks, unless an annotation keeps it. */
  private static Optional<Proposal> pruned(Manifest stored, Proposer proposer, LoadLog log) {
    Retention retention = Retention.of(stored.tree(), proposer.options().apply());
    if (retention.keptBy().isPresent()) {
      log.keep(stored.id(), retention.keptBy().get());
      return Optional.empty();
    }
    Proposal deletion = proposer.deletion(stored);
    return Optional.of(retention.gap().map(deletion::withDoubtAboutApply).orElse(deletion));
  }

  private Proposal propose(Manifest manifest, SavedGroups saved, Proposer proposer) {
    if (files.namespace().isEmpty()) {
      saved.refuseToGuess(manifest.id(), manifest.document().cursor().has("metadata.namespace"));
    }
    return proposer.propose(manifest, Counterpart.of(manifest, saved.get(manifest.id()), false));
  }
}
