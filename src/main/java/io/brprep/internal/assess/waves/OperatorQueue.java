package io.brprep.internal.assess.waves;

import io.brprep.internal.assess.Assessment;
import io.brprep.internal.assess.PlacedFinding;
import io.brprep.internal.assess.evidence.GateTerms;
import io.brprep.internal.assess.result.Judged;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.LongOperations;
import io.brprep.internal.bloodraven.health.Reason;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Finding;
import io.brprep.internal.core.Rule;
import io.brprep.internal.core.Words;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The order in which an upgraded operator rolls a fleet: by namespace and name, with the groups
 * that it passes over last. It takes one group at a time, so it splits every unit.
 */
public final class OperatorQueue {
  /** The operator does not look at these when it asks whether a group is stable. */
  private static final Reason.Kind[] TOLERATED = {
    Reason.Kind.OPERATOR_NOT_RUNNING,
    Reason.Kind.LAGGING,
    Reason.Kind.SITE_DIVERGENT,
    Reason.Kind.DNS_NOT_PUBLISHED,
    Reason.Kind.DNS_NOT_INSTALLED,
    Reason.Kind.POD_BEHIND
  };

  private OperatorQueue() {}

  /** A group in the queue. */
  public record Entry(Judged judged, boolean goesLast, Fact<Set<String>> nodes)
      implements Units.Member {
    public static Entry of(Assessment assessment, Optional<GateTerms> gate) {
      boolean isUnstable =
          assessment
              .subject()
              .health()
              .filter(
                  health ->
                      !health.without(TOLERATED).reasons().stream()
                          .allMatch(reason -> isItsOwnTurn(reason, assessment)))
              .isPresent();
      boolean wasDeferred =
          rolloutOf(assessment)
              .filter(rollout -> rollout.isQueued() && rollout.wasDeferred())
              .isPresent();
      return new Entry(
          Judged.of(assessment, gate), isUnstable || wasDeferred, Units.nodesOf(assessment));
    }

    /** A group that waits in the queue, or is being rolled by it, is not unstable for that. */
    private static boolean isItsOwnTurn(Reason reason, Assessment assessment) {
      return reason.kind() == Reason.Kind.UPDATE_RUNNING
          && rolloutOf(assessment).filter(rollout -> !rollout.isComplete()).isPresent();
    }

    private static Optional<LongOperations.OperatorRollout> rolloutOf(Assessment assessment) {
      return assessment
          .proposal()
          .running()
          .flatMap(Group::status)
          .flatMap(status -> status.operations().rollout());
    }

    @Override
    public ObjectId id() {
      return judged.result().id();
    }
  }

  /** The groups in the queue's order. Each that strands a pod names the rest of its unit. */
  public static List<Judged> order(List<Entry> entries) {
    List<Entry> queue = new ArrayList<>();
    for (List<Entry> unit : Units.of(entries)) {
      unit.forEach(
          entry ->
              queue.add(
                  new Entry(namingUnit(entry.judged(), unit), entry.goesLast(), entry.nodes())));
    }
    return queue.stream()
        .sorted(Comparator.comparing(Entry::goesLast).thenComparing(Entry::id))
        .map(Entry::judged)
        .toList();
  }

  private static Judged namingUnit(Judged group, List<Entry> unit) {
    List<Finding> stranded =
        group.result().findings().stream()
            .map(PlacedFinding::finding)
            .filter(finding -> finding.rule() == Rule.EVICTION_STRANDS_POD)
            .toList();
    if (unit.size() < 2 || stranded.isEmpty()) {
      return group;
    }
    String cause =
        "; the operator rolls one group at a time, which splits the unit of %s on their shared nodes"
            .formatted(Words.few(unit.stream().map(entry -> entry.id().toString()).toList()));
    List<Finding> named =
        stranded.stream()
            .map(
                finding ->
                    finding
                        .rule()
                        .at(finding.field(), finding.message() + cause)
                        .withRemedy(
                            "Give those pods other nodes, or annotate the unit's groups with"
                                + " bloodraven.shipstream.io/rollout-admit=true together once they"
                                + " are queued."))
            .toList();
    return new Judged(
        group.replacing(Rule.EVICTION_STRANDS_POD, named), group.sibling(), group.measurements());
  }
}
