package io.brprep.internal.pipeline.load;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import io.brprep.internal.assess.proposal.Counterpart;
import io.brprep.internal.assess.proposal.Manifest;
import io.brprep.internal.assess.proposal.Proposal;
import io.brprep.internal.assess.proposal.Proposer;
import io.brprep.internal.bloodraven.release.GroupKind;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.kubernetes.apply.Retention;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.source.files.Input;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * The groups in files, each against its namesake among those that --from names. A group's Secret
 * can stand anywhere in the input, so that is parsed twice: once for what it holds, and once to
 * hand on each group. Then no two groups need be in memory together.
 *
 * @param prune whether a stored group that the input lacks is deleted
 */
public record FilesAgainstFiles(ProposedFiles files, String oldPath, List<Input> old, boolean prune)
    implements OfflineLoader {

  private record Found(String input, ObjectId id) {}

  @Override
  public <T> List<T> load(Proposer proposer, LoadLog log, Function<Proposal, T> next) {
    String fallback = files.namespace().orElse(ProposedFiles.DEFAULT_NAMESPACE);
    SavedGroups saved = SavedGroups.read(old, fallback);
    if (saved.isEmpty() && !prune) {
      throw new UnusableException(
          "no " + GroupKind.KIND + " found in " + oldPath + ", which --from names");
    }
    ProposedFiles remembered = files.with(files.inputs().stream().map(Input::remembered).toList());
    ProposedFiles.Read<Found> first =
        remembered.read(
            fallback,
            manifest -> find(manifest, saved),
            other -> SavedGroups.isCompared(other) || InputSyncSettings.isSource(other),
            log);
    SetMultimap<String, ObjectId> idsByInput = HashMultimap.create();
    first.groups().forEach(group -> idsByInput.put(group.input(), group.id()));
    // An object that seems to be gone may be in an input that could not be read.
    boolean prunes = prune && log.isWhole();
    // A patch that only the old tree has is a change too.
    log.skipsOf(old);
    saved.unrendered(old, remembered.inputs(), idsByInput).forEach(log::skip);
    UnrenderedChanges.between(saved.others(), first.kept(), prunes).forEach(log::skip);

    var newSecrets = new SecretIndex(first.kept());
    var oldSecrets = new SecretIndex(saved.others());
    Proposer synced = proposer.under(InputSyncSettings.in(first.kept()));
    Function<Manifest, T> compare =
        manifest -> {
          Proposal proposal =
              synced.propose(manifest, Counterpart.of(manifest, saved.get(manifest.id()), false));
          var secrets =
              new InputSecrets(
                  newSecrets.of(proposal.group()),
                  fallback,
                  List.of(proposal),
                  proposer.options().apply());
          return next.apply(secrets.against(oldSecrets.of(proposal.group()), prunes).get(0));
        };
    var again = new LoadLog();
    List<T> results =
        new ArrayList<>(
            files
                .with(
                    remembered.inputs().stream()
                        .filter(input -> idsByInput.containsKey(input.name()))
                        .toList())
                .read(fallback, compare, other -> false, again)
                .groups());
    again
        .errors()
        .forEach(error -> log.fail(error.source(), new UnusableException(error.message())));

    List<Manifest> lacking =
        log.isWhole() ? saved.lacking(Set.copyOf(idsByInput.values())) : List.of();
    if (prune) {
      lacking.forEach(stored -> pruned(stored, proposer, log).map(next).ifPresent(results::add));
    } else {
      log.leaveUnpruned(lacking.size());
    }
    files.requireSome(results, log);
    return results;
  }

  private Found find(Manifest manifest, SavedGroups saved) {
    if (files.namespace().isEmpty()) {
      saved.refuseToGuess(manifest.id(), manifest.document().cursor().has("metadata.namespace"));
    }
    return new Found(manifest.source().name(), manifest.id());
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
}
