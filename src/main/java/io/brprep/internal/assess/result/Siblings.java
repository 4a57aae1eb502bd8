package io.brprep.internal.assess.result;

import io.brprep.internal.assess.PlacedFinding;
import io.brprep.internal.assess.check.SharingChecks;
import io.brprep.internal.bloodraven.view.Peers;
import io.brprep.internal.core.Finding;
import io.brprep.internal.core.Rule;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;

/** The groups of one input, indexed so that each can be checked against all the others at once. */
final class Siblings {
  /** A name in the file or folder that one apply would read. */
  private record Definition(ObjectId id, String scope) {}

  private final Map<Definition, Sibling> firstDefinitions = new HashMap<>();
  private final Peers peers;

  /** What some group begins to claim. Sharing anything else is as old as the stored groups. */
  private final Set<Peers.Claim> newlyClaimed = new HashSet<>();

  /** With a cluster, the usual checks have compared the groups' claims already. */
  Siblings(List<Sibling> all, boolean offline) {
    Map<ObjectId, List<Peers.Claim>> claims = new HashMap<>();
    for (Sibling sibling : all) {
      definition(sibling).ifPresent(key -> firstDefinitions.putIfAbsent(key, sibling));
      if (offline) {
        claims.computeIfAbsent(sibling.id(), id -> new ArrayList<>()).addAll(sibling.claims());
        sibling.claims().stream()
            .map(Peers.Claim::anywhere)
            .filter(claim -> !sibling.oldClaims().contains(claim))
            .forEach(newlyClaimed::add);
      }
    }
    this.peers = new Peers(claims, List.of());
  }

  private static Optional<Definition> definition(Sibling sibling) {
    return sibling.scope().map(scope -> new Definition(sibling.id(), scope));
  }

  /** A group's report, with what it has only because of the others. */
  GroupResult addFindings(Sibling group, GroupResult report) {
    List<PlacedFinding> counted = new ArrayList<>();
    List<PlacedFinding> suppressed = new ArrayList<>();
    BiConsumer<Finding, Boolean> add =
        (finding, isNew) -> {
          PlacedFinding entry = group.entry(finding, isNew);
          (entry.waiver().isPresent() ? suppressed : counted).add(entry);
        };
    for (Peers.Claim claim : group.claims()) {
      SharingChecks.shared(group.id(), claim, peers)
          .ifPresent(finding -> add.accept(finding, newlyClaimed.contains(claim.anywhere())));
    }
    definition(group)
        .map(firstDefinitions::get)
        .filter(first -> !first.isSameDefinition(group))
        .ifPresent(first -> add.accept(definedTwice(first), true));
    return counted.isEmpty() && suppressed.isEmpty() ? report : report.plus(counted, suppressed);
  }

  private static Finding definedTwice(Sibling first) {
    return Rule.DEFINED_TWICE.at(
        Sibling.NAME,
        "%s is also defined at %s; whichever is applied last replaces the other"
            .formatted(first.id(), first.where()));
  }
}
