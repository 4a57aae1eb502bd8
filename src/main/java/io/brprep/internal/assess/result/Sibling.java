package io.brprep.internal.assess.result;

import static java.util.stream.Collectors.toUnmodifiableSet;

import io.brprep.internal.assess.Preflight;
import io.brprep.internal.assess.Waivers;
import io.brprep.internal.assess.proposal.Proposal;
import io.brprep.internal.assess.proposal.Source;
import io.brprep.internal.bloodraven.rollout.Operation;
import io.brprep.internal.bloodraven.view.Peers;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Finding;
import io.brprep.internal.document.Position;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The little that is kept of a group, to check it against the others once all have been read.
 *
 * @param scope the file or folder in which its name must be unique; empty if it defines no name
 * @param oldClaims those of the stored group, without their places
 * @param places where its name and its claims are written
 */
record Sibling(
    ObjectId id,
    Source source,
    Optional<String> scope,
    List<Peers.Claim> claims,
    Set<Peers.Claim> oldClaims,
    Map<FieldPath, Position> places,
    Waivers waivers) {
  static final FieldPath NAME = FieldPath.of("metadata", "name");

  static Sibling of(Proposal proposal, Preflight preflight) {
    boolean stays = !(proposal.operation() instanceof Operation.Delete);
    List<Peers.Claim> claims = stays ? Peers.claimsOf(proposal.group()) : List.of();
    Map<FieldPath, Position> places = new HashMap<>();
    proposal.lines().positionOf(NAME).ifPresent(place -> places.put(NAME, place));
    for (Peers.Claim claim : claims) {
      proposal.lines().positionOf(claim.path()).ifPresent(place -> places.put(claim.path(), place));
    }
    return new Sibling(
        proposal.group().id(),
        proposal.source(),
        proposal.source().scope().filter(unused -> stays),
        claims,
        proposal.running().filter(stored -> proposal.change().isPresent()).stream()
            .flatMap(stored -> Peers.claimsOf(stored).stream())
            .map(Peers.Claim::anywhere)
            .collect(toUnmodifiableSet()),
        Map.copyOf(places),
        Waivers.of(proposal, preflight.options()));
  }

  /** A file that is given twice defines nothing twice. */
  boolean isSameDefinition(Sibling other) {
    return source.name().equals(other.source.name()) && place(NAME).equals(other.place(NAME));
  }

  /** Such as {@code db/ledger.yaml:4}. */
  String where() {
    return source.name() + place(NAME).map(place -> ":" + place.line()).orElse("");
  }

  /** The finding at its place, and suppressed if a waiver covers it. */
  GroupResult.Entry entry(Finding finding, boolean isNew) {
    return new GroupResult.Entry(
        finding, place(finding.field()), waivers.of(finding.rule(), () -> !isNew));
  }

  private Optional<Position> place(FieldPath field) {
    return Optional.ofNullable(places.get(field));
  }
}
