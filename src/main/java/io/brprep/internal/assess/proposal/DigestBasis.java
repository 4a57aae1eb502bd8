package io.brprep.internal.assess.proposal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import io.brprep.internal.bloodraven.change.ChangeDigest;
import java.util.Optional;
import java.util.stream.Stream;

/** What a gate's digest covers of the two groups, kept until the whole change is known. */
public record DigestBasis(ChangeDigest.Specs specs, Optional<WhatIf> whatIf) {
  static DigestBasis of(Optional<JsonNode> stored, JsonNode proposed, Optional<WhatIf> whatIf) {
    return new DigestBasis(
        ChangeDigest.Specs.of(
            stored.map(old -> old.path("spec")).orElse(NullNode.instance), proposed.path("spec")),
        whatIf);
  }

  public String digest(Proposal proposal) {
    Stream<String> beyondSpec =
        proposal.change().stream()
            .flatMap(each -> each.fields().stream())
            .filter(field -> !field.isInSpec())
            .map(field -> field.path() + field.values().map("="::concat).orElse(""));
    return ChangeDigest.of(
        proposal.group().id(),
        proposal.running().flatMap(old -> old.metadata().uid()),
        specs,
        Stream.concat(whatIf.map(WhatIf::word).stream(), beyondSpec).toList());
  }
}
