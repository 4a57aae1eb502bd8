package io.brprep.internal.pipeline.load;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import io.brprep.internal.assess.proposal.Counterpart;
import io.brprep.internal.assess.proposal.Manifest;
import io.brprep.internal.assess.proposal.Proposal;
import io.brprep.internal.assess.proposal.Proposer;
import io.brprep.internal.bloodraven.release.GroupKind;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Unchecked;
import io.brprep.internal.core.UncheckedTopic;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.core.Words;
import io.brprep.internal.kubernetes.apply.ApplyFlags;
import io.brprep.internal.kubernetes.apply.Retention;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.source.files.FileTree;
import io.brprep.internal.source.files.Input;
import io.brprep.internal.source.files.KubernetesObject;
import io.brprep.internal.source.files.KustomizationChanges;
import java.util.ArrayList;
import java.util.LinkedHashSet;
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
        remembered.read(fallback, manifest -> find(manifest, saved), SavedGroups::isCompared, log);
    SetMultimap<String, ObjectId> idsByInput = HashMultimap.create();
    first.groups().forEach(group -> idsByInput.put(group.input(), group.id()));
    // An object that seems to be gone may be in an input that could not be read.
    boolean prunes = prune && log.isWhole();
    ApplyFlags flags = proposer.options().apply();
    skipUnrendered(saved, new FileTree(remembered.inputs(), idsByInput), first.kept(), prunes, log);
    var secrets = new ComparedSecrets(saved.others(), first.kept(), fallback, flags, prunes);
    secrets.unchecked().ifPresent(log::skip);
    Proposer synced = proposer.under(InputSyncSettings.in(first.kept()));

    Function<Manifest, T> compare =
        manifest -> {
          Counterpart stored = Counterpart.of(manifest, saved.get(manifest.id()), false);
          return next.apply(secrets.addTo(synced.propose(manifest, stored), isPlaced(manifest)));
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
    boolean secretsMayChange =
        prune
            || first.kept().stream()
                .anyMatch(other -> InputSecrets.isSource(other) || IndirectSecrets.isMaker(other));
    Set<ObjectId> staying = new LinkedHashSet<>(saved.ids());
    List<String> reached = new ArrayList<>();
    for (Manifest stored : secretsMayChange ? lacking : List.<Manifest>of()) {
      Optional<Proposal> deletion = prune ? pruned(stored, proposer, log) : Optional.empty();
      if (deletion.isPresent()) {
        results.add(next.apply(deletion.get()));
        staying.remove(stored.id());
      } else if (isTouched(proposer.unedited(stored), secrets, isPlaced(stored))) {
        reached.add(stored.id().toString());
      }
    }
    if (!reached.isEmpty()) {
      log.skip(secretsOf(reached));
    }
    if (prunes) {
      GroupHolders.skips(GroupHolders.pruned(saved.others(), first.kept(), flags), staying)
          .forEach(log::skip);
    }
    if (!prune) {
      log.leaveUnpruned(lacking.size());
    }
    files.requireSome(results, log);
    return results;
  }

  private void skipUnrendered(
      SavedGroups saved,
      FileTree proposed,
      List<KubernetesObject> others,
      boolean prunes,
      LoadLog log) {
    // A patch that only the old tree has is a change too.
    log.skipsOf(old);
    FileTree stored = saved.treeOf(old);
    KustomizationChanges.between(stored, proposed).forEach(log::skip);
    UnrenderedChanges.between(
            saved.others(), others, prunes, new DeliveryEdits(stored, proposed)::reachAGroup)
        .forEach(log::skip);
  }

  private boolean isPlaced(Manifest group) {
    return files.namespace().isPresent() || group.document().cursor().has("metadata.namespace");
  }

  /** Whether the input's Secrets add a changed field or a doubt to a group that stays as it is. */
  private static boolean isTouched(Proposal unedited, ComparedSecrets secrets, boolean isPlaced) {
    return fieldsAndDoubts(secrets.addTo(unedited, isPlaced)) > fieldsAndDoubts(unedited);
  }

  private static int fieldsAndDoubts(Proposal proposal) {
    return proposal.change().map(change -> change.fields().size()).orElse(0)
        + proposal.transition().map(transition -> transition.doubts().size()).orElse(0);
  }

  private static Unchecked secretsOf(List<String> groups) {
    return new Unchecked(
        UncheckedTopic.SECRETS.id(),
        Gap.Cause.FAILED,
        "the input may change or delete a Secret of %s, which only --from holds; add each such group to the input"
            .formatted(Words.few(groups)));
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
