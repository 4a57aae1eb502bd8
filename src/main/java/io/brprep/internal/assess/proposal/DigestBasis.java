package io.brprep.internal.assess.proposal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import io.brprep.internal.bloodraven.change.ChangeDigest;
import java.util.Optional;
import java.util.stream.Stream;

/** The defaulted groups that a gate's digest covers, kept until the whole change is known. */
public record DigestBasis(Optional<JsonNode> stored, JsonNode proposed, Optional<WhatIf> whatIf) {
  public String digest(Proposal proposal) {
    Stream<String> beyondSpec =
        proposal.change().stream()
            .flatMap(each -> each.fields().stream())
            .filter(field -> !field.isInSpec())
            .map(field -> field.path() + field.values().map("="::concat).orElse(""));
    return ChangeDigest.of(
        proposal.group().id(),
        proposal.running().flatMap(old -> old.metadata().uid()),
        stored.map(old -> old.path("spec")).orElse(NullNode.instance),
        proposed.path("spec"),
        Stream.concat(whatIf.map(WhatIf::word).stream(), beyondSpec).toList());
  }
}
