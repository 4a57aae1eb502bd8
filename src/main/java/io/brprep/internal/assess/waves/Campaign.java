package io.brprep.internal.assess.waves;

import io.brprep.internal.assess.evidence.GateTerms;
import io.brprep.internal.assess.proposal.Options;
import io.brprep.internal.assess.proposal.Proposal;
import io.brprep.internal.assess.proposal.WhatIf;
import io.brprep.internal.bloodraven.change.ChangeDigest;
import io.brprep.internal.bloodraven.group.Annotation;
import io.brprep.internal.bloodraven.group.Group;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * What stays the same from the first wave to the last.
 *
 * @param digest covers each selected group and what it is to become, so one evidence file lasts
 */
public record Campaign(int waveSize, String digest, Optional<GateTerms> gate, Instant now) {
  public static final int DEFAULT_WAVE_SIZE = 10;

  /** The proposals must be those of live groups. */
  public static Campaign of(List<Proposal> proposals, Options options, int waveSize, Instant now) {
    List<List<String>> goals =
        proposals.stream()
            .sorted(Comparator.comparing(proposal -> proposal.group().id()))
            .map(Campaign::goalOf)
            .toList();
    return new Campaign(
        waveSize,
        ChangeDigest.ofCampaign(options.whatIf().map(WhatIf::word), goals),
        options.gate(),
        now);
  }

  /** Every Secret of the input counts, since a wave turns a changed one into an unchanged one. */
  private static List<String> goalOf(Proposal proposal) {
    Group group = proposal.group();
    Optional<Group> stored = proposal.running();
    List<String> goal = new ArrayList<>();
    goal.add(group.id().toString());
    goal.add(stored.flatMap(each -> each.metadata().uid()).orElse(""));
    goal.add(proposal.specDigest().orElseThrow());
    for (Annotation request : Annotation.REQUESTS) {
      stored
          .flatMap(each -> request.addedBy(group, each))
          .ifPresent(value -> goal.add(request.key() + "=" + value));
    }
    proposal.delivery().secrets().keySet().stream()
        .sorted()
        .forEach(secret -> goal.add("secret/" + secret.name()));
    return goal;
  }
}
