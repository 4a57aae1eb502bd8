package io.brprep.internal.assess.proposal;

import io.brprep.internal.bloodraven.admission.InstalledDefinition;
import io.brprep.internal.bloodraven.group.decode.StoredGroup;
import io.brprep.internal.bloodraven.secrets.Masks;
import io.brprep.internal.core.AllCores;
import io.brprep.internal.kubernetes.apply.SyncSettings;
import java.util.List;

/**
 * Makes a {@link Proposal} of a manifest and what it is compared with.
 *
 * @param settings those of the Applications and Kustomizations in the input
 */
public record Proposer(Options options, List<SyncSettings> settings) {
  private static final InstalledDefinition BUNDLED = new InstalledDefinition.NotAsked();

  public Proposer(Options options) {
    this(options, List.of());
  }

  public Proposer under(List<SyncSettings> found) {
    return new Proposer(options, found);
  }

  /**
   * Admission and the change.
   *
   * @throws UnusableException if brprep cannot understand the manifest at all
   */
  public Proposal propose(
      Manifest manifest, Counterpart counterpart, InstalledDefinition installed) {
    if (counterpart instanceof Counterpart.Stored stored && Masks.isAnyIn(stored.group())) {
      return MaskedValues.propose(
          manifest, stored.group(), masked -> prepare(masked, counterpart, installed));
    }
    return prepare(manifest, counterpart, installed);
  }

  private Proposal prepare(
      Manifest manifest, Counterpart counterpart, InstalledDefinition installed) {
    OperatorChoice operator = OperatorChoice.of(manifest, counterpart, installed, options);
    return new Preparation(manifest, counterpart, operator, options, settings).proposal();
  }

  /** The same, where no cluster's definition has been read. */
  public Proposal propose(Manifest manifest, Counterpart counterpart) {
    return propose(manifest, counterpart, BUNDLED);
  }

  /** For live groups, each of which is both the manifest and the stored group. */
  public List<Proposal> asStored(List<Manifest> groups) {
    return AllCores.map(groups, group -> propose(group, new Counterpart.AsRead()));
  }

  /** For a stored group that --prune deletes. */
  public Proposal deletion(Manifest stored) {
    return new Proposer(options.asking(new WhatIf.Delete()))
        .propose(stored, new Counterpart.AsRead());
  }

  /** For a live group outside the input, to which --target-image and --what-if do not apply. */
  public Proposal unedited(Manifest stored) {
    return new Proposer(options.withoutEdits())
        .propose(stored, new Counterpart.Stored(stored.tree(), true));
  }

  /**
   * The groups of a fleet that --what-if concerns. If it concerns none and that is a mistake, all
   * are returned, so that each names it.
   */
  public List<Manifest> concerned(List<Manifest> fleet) {
    if (options.whatIf().isEmpty()) {
      return fleet;
    }
    List<Manifest> concerned =
        fleet.stream()
            .filter(
                manifest ->
                    options.whatIf().get().concerns(StoredGroup.decode(manifest.tree()).group()))
            .toList();
    return concerned.isEmpty() && !options.whatIf().get().mayConcernNone() ? fleet : concerned;
  }
}
