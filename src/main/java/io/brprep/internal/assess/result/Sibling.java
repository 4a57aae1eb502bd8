package io.brprep.internal.assess.result;

import static java.util.stream.Collectors.toUnmodifiableSet;

import io.brprep.internal.assess.Assessment;
import io.brprep.internal.assess.PlacedFinding;
import io.brprep.internal.assess.Waivers;
import io.brprep.internal.assess.proposal.Proposal;
import io.brprep.internal.assess.proposal.Source;
import io.brprep.internal.bloodraven.view.Peers;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Finding;
import io.brprep.internal.document.Lines;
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

  static Sibling of(Assessment assessment) {
    Proposal proposal = assessment.proposal();
    Lines lines = proposal.origin().lines();
    boolean stays = !proposal.isDeletion();
    List<Peers.Claim> claims = stays ? Peers.claimsOf(proposal.group()) : List.of();
    Map<FieldPath, Position> places = new HashMap<>();
    lines.positionOf(NAME).ifPresent(place -> places.put(NAME, place));
    for (Peers.Claim claim : claims) {
      lines.positionOf(claim.path()).ifPresent(place -> places.put(claim.path(), place));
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
        assessment.waivers());
  }

  /** Whether both are the same lines of one file, which the user has named twice. */
  boolean isSameDefinition(Sibling other) {
    return source.name().equals(other.source.name()) && place(NAME).equals(other.place(NAME));
  }

  /** Such as {@code db/ledger.yaml:4}. */
  String where() {
    return source.name() + place(NAME).map(place -> ":" + place.line()).orElse("");
  }

  /** The finding at its place, and suppressed if a waiver covers it. */
  PlacedFinding entry(Finding finding, boolean isNew) {
    return new PlacedFinding(
        finding, place(finding.field()), waivers.of(finding.rule(), () -> !isNew));
  }

  private Optional<Position> place(FieldPath field) {
    return Optional.ofNullable(places.get(field));
  }
}
