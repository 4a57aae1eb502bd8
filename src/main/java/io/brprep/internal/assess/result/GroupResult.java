package io.brprep.internal.assess.result;

import static java.util.Objects.requireNonNull;

import io.brprep.internal.assess.Assessment;
import io.brprep.internal.assess.PlacedFinding;
import io.brprep.internal.assess.Waiver;
import io.brprep.internal.assess.gate.Gate;
import io.brprep.internal.assess.proposal.Grounds;
import io.brprep.internal.assess.proposal.Proposal;
import io.brprep.internal.assess.proposal.Source;
import io.brprep.internal.bloodraven.change.Change;
import io.brprep.internal.bloodraven.change.ChangeClass;
import io.brprep.internal.bloodraven.progress.PlanTimeline;
import io.brprep.internal.bloodraven.progress.WatchPlan;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.bloodraven.rollout.Operation;
import io.brprep.internal.bloodraven.rollout.Plan;
import io.brprep.internal.bloodraven.rollout.Rollout;
import io.brprep.internal.bloodraven.rollout.Situation;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Severity;
import io.brprep.internal.core.Unchecked;
import io.brprep.internal.core.UncheckedTopic;
import io.brprep.internal.kubernetes.apply.ApplyMethod;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * All that was decided about one group. Renderers only show it.
 *
 * @param findings rejections first, then in the catalogue's order
 * @param apply how the file was taken to be applied, if one is
 * @param change present with a stored group, a target image or an operation, even if nothing
 *     differs
 * @param compared whether the change is more than a target image
 * @param created whether a stored group was looked for, and there is none
 * @param rollout empty for a create, and for a file that has no status and is compared with nothing
 * @param baseline what a watch of this change needs; empty offline, and if it cannot be followed
 * @param watch present once a watch has ended
 */
public record GroupResult(
    ObjectId id,
    Source source,
    Generation generation,
    Grounds grounds,
    List<PlacedFinding> findings,
    List<PlacedFinding> suppressed,
    List<Unchecked> unchecked,
    Optional<ApplyMethod> apply,
    Optional<Change> change,
    boolean compared,
    boolean created,
    Optional<Rollout> rollout,
    Outlook outlook,
    Optional<Gate> gate,
    Optional<WatchPlan> baseline,
    Optional<PlanTimeline> watch) {

  /** How far a group is from what is recommended. */
  public enum Validity {
    MATCHES_POLICY,
    DEVIATES,
    ERRONEOUS
  }

  /** What is done to the group. */
  public enum Action {
    CREATE,
    UPDATE,
    DELETE,
    FAILOVER,
    ROTATE,
    DRAIN
  }

  /**
   * The report on a group of a saved plan, if the cluster does not have it. Before a create that is
   * as planned, so it is no SKIP.
   */
  public static GroupResult ofAbsent(WatchPlan plan, Generation served) {
    var unread =
        new Unchecked(
            UncheckedTopic.STORED_GROUP.id(),
            plan.isCreate() ? Gap.Cause.NOT_GIVEN : Gap.Cause.FAILED,
            plan.group() + " is not stored, so nothing of it was checked");
    return new GroupResult(
        plan.group(),
        Source.CLUSTER,
        served,
        new Grounds.Served(),
        List.of(),
        List.of(),
        List.of(unread),
        Optional.empty(),
        Optional.empty(),
        false,
        false,
        Optional.empty(),
        Outlook.of(Optional.empty()),
        Optional.empty(),
        Optional.empty(),
        Optional.empty());
  }

  /** The result of a group by itself, before it is held against the others of its run. */
  public static GroupResult of(Assessment assessment) {
    Proposal proposal = assessment.proposal();
    Optional<Rollout> rollout = assessment.rollout();
    Map<Boolean, List<PlacedFinding>> bySuppression =
        assessment.findings().stream()
            .collect(Collectors.partitioningBy(each -> each.waiver().isPresent()));
    return new GroupResult(
        proposal.group().id(),
        proposal.source(),
        proposal.group().release().generation(),
        proposal.origin().grounds(),
        List.copyOf(requireNonNull(bySuppression.get(false))),
        List.copyOf(requireNonNull(bySuppression.get(true))),
        assessment.unchecked(),
        proposal.delivery().method(),
        assessment.subject().change(),
        proposal.compared(),
        rollout.isEmpty(),
        rollout.filter(GroupResult::tellsMoreThanOutlook),
        Outlook.of(rollout),
        Optional.empty(),
        assessment.watchPlan(),
        Optional.empty());
  }

  /** A rollout holds the whole group, which is too much to keep for each file of a repository. */
  private static boolean tellsMoreThanOutlook(Rollout rollout) {
    Situation situation = rollout.situation();
    return situation.change().isPresent()
        || situation.stored().status().isPresent()
        || !situation.cluster().isOffline();
  }

  /** Empty if there was nothing to compare with. */
  public Optional<Action> action() {
    if (rollout.isEmpty()) {
      return created ? Optional.of(Action.CREATE) : Optional.empty();
    }
    Operation operation = rollout.get().situation().operation();
    if (operation instanceof Operation.Delete) {
      return Optional.of(Action.DELETE);
    }
    if (operation instanceof Operation.Failover) {
      return Optional.of(Action.FAILOVER);
    }
    if (operation instanceof Operation.Rotate) {
      return Optional.of(Action.ROTATE);
    }
    return change.map(
        unused -> operation instanceof Operation.Drain ? Action.DRAIN : Action.UPDATE);
  }

  /** Empty if no site restarts or is promoted. */
  public Optional<Plan> plan() {
    return rollout.flatMap(Rollout::plan);
  }

  /** The site that the user can ask the operator to promote, unless it would refuse that. */
  public Optional<String> failoverToRequest() {
    return plan().filter(plan -> plan.refusals().isEmpty()).isPresent()
            && rollout.orElseThrow().situation().operation() instanceof Operation.Failover failover
        ? Optional.of(failover.site())
        : Optional.empty();
  }

  public GroupResult followed(Optional<WatchPlan> plan, Optional<PlanTimeline> ended) {
    return new GroupResult(
        id,
        source,
        generation,
        grounds,
        findings,
        suppressed,
        unchecked,
        apply,
        change,
        compared,
        created,
        rollout,
        outlook,
        gate,
        plan,
        ended);
  }

  public boolean applyable() {
    return rejections() == 0;
  }

  public long rejections() {
    return countAtLeast(Severity.REJECT);
  }

  /** The defects and risks. */
  public long warnings() {
    return countAtLeast(Severity.RISK) - rejections();
  }

  /** The checks that were tried and did not succeed. */
  public List<Unchecked> skips() {
    return unchecked.stream().filter(Unchecked::isSkip).toList();
  }

  public Validity validity() {
    if (countAtLeast(Severity.DEFECT) > 0) {
      return Validity.ERRONEOUS;
    }
    return findings.isEmpty() ? Validity.MATCHES_POLICY : Validity.DEVIATES;
  }

  public Optional<ChangeClass> changeClass() {
    return change.flatMap(Change::worst);
  }

  /**
   * Whether a change was looked for, nothing differs, and nothing that could differ is in doubt.
   */
  public boolean isUnchanged() {
    return change.filter(found -> found.fields().isEmpty()).isPresent()
        && rollout.filter(Rollout::isPredicted).isPresent();
  }

  /** Whether there is nothing to read of it but that it stays as it is. */
  public boolean isUneventful() {
    return isUnchanged() && findings.isEmpty() && skips().isEmpty() && gate.isEmpty();
  }

  /** With more findings, each in its place in the order. */
  GroupResult plus(List<PlacedFinding> counted, List<PlacedFinding> waived) {
    return with(merged(findings, counted), merged(suppressed, waived), gate);
  }

  /** With the defects that only --new-only suppresses among the findings again. */
  public GroupResult countingOldDefects() {
    List<PlacedFinding> defects = new ArrayList<>();
    List<PlacedFinding> others = new ArrayList<>();
    for (PlacedFinding entry : suppressed) {
      if (entry.finding().severity() == Severity.DEFECT
          && entry.waiver().equals(Optional.of(Waiver.NOT_NEW))) {
        defects.add(new PlacedFinding(entry.finding(), entry.position(), Optional.empty()));
      } else {
        others.add(entry);
      }
    }
    return with(merged(findings, defects), others, gate);
  }

  public GroupResult gatedBy(Gate decided) {
    return with(findings, suppressed, Optional.of(decided));
  }

  private GroupResult with(
      List<PlacedFinding> newFindings, List<PlacedFinding> newSuppressed, Optional<Gate> newGate) {
    return new GroupResult(
        id,
        source,
        generation,
        grounds,
        newFindings,
        newSuppressed,
        unchecked,
        apply,
        change,
        compared,
        created,
        rollout,
        outlook,
        newGate,
        baseline,
        watch);
  }

  private static List<PlacedFinding> merged(List<PlacedFinding> entries, List<PlacedFinding> more) {
    Predicate<PlacedFinding> isRejection = entry -> entry.finding().severity() == Severity.REJECT;
    return Stream.concat(
            entries.stream().filter(isRejection),
            Stream.concat(entries.stream().filter(isRejection.negate()), more.stream())
                .sorted(Comparator.comparing(entry -> entry.finding().rule())))
        .toList();
  }

  long countAtLeast(Severity severity) {
    return findings.stream()
        .filter(entry -> entry.finding().severity().isAtLeast(severity))
        .count();
  }
}
