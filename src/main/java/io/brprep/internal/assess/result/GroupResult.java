package io.brprep.internal.assess.result;

import static java.util.Objects.requireNonNull;

import io.brprep.internal.assess.Assessment;
import io.brprep.internal.assess.PlacedFinding;
import io.brprep.internal.assess.Waiver;
import io.brprep.internal.assess.gate.Answer;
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
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Rule;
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

/** All that was decided about one group, as flat values. Renderers only show it. */
public record GroupResult(
    ObjectId id,
    Provenance provenance,
    Checked checked,
    Comparison comparison,
    Prediction prediction,
    Optional<Gate> gate,
    Following following) {

  /** Where the group was read, and why it is taken to be of its generation. */
  public record Provenance(Source source, Generation generation, Grounds grounds) {}

  /**
   * What the checks gave.
   *
   * @param findings rejections first, then in the catalogue's order
   */
  public record Checked(
      List<PlacedFinding> findings, List<PlacedFinding> suppressed, List<Unchecked> unchecked) {}

  /**
   * What is done to the group.
   *
   * @param action empty if there was nothing to compare with
   * @param apply how the file was taken to be applied, if one is
   * @param change present with a stored group, a target image or an operation, even if nothing
   *     differs
   * @param compared whether the change is more than a target image
   */
  public record Comparison(
      Optional<Operation.Action> action,
      Optional<ApplyMethod> apply,
      Optional<Change> change,
      boolean compared) {}

  /**
   * The watch of the change.
   *
   * @param baseline what a watch needs; empty offline, and if the change cannot be followed
   * @param watch present once a watch has ended
   */
  public record Following(Optional<WatchPlan> baseline, Optional<PlanTimeline> watch) {}

  /** How far a group is from what is recommended. */
  public enum Validity {
    MATCHES_POLICY,
    DEVIATES,
    ERRONEOUS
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
        new Provenance(Source.CLUSTER, served, new Grounds.Served()),
        new Checked(List.of(), List.of(), List.of(unread)),
        new Comparison(Optional.empty(), Optional.empty(), Optional.empty(), false),
        Prediction.NONE,
        Optional.empty(),
        new Following(Optional.empty(), Optional.empty()));
  }

  /** The result of a group by itself, before it is held against the others of its run. */
  public static GroupResult of(Assessment assessment) {
    Proposal proposal = assessment.proposal();

    Map<Boolean, List<PlacedFinding>> bySuppression =
        assessment.findings().stream()
            .collect(Collectors.partitioningBy(each -> each.waiver().isPresent()));
    return new GroupResult(
        proposal.group().id(),
        new Provenance(
            proposal.source(),
            proposal.group().release().generation(),
            proposal.origin().grounds()),
        new Checked(
            List.copyOf(requireNonNull(bySuppression.get(false))),
            List.copyOf(requireNonNull(bySuppression.get(true))),
            assessment.unchecked()),
        new Comparison(
            action(proposal),
            proposal.delivery().method(),
            assessment.subject().change(),
            proposal.compared()),
        assessment.rollout().map(Prediction::of).orElse(Prediction.NONE),
        Optional.empty(),
        new Following(assessment.watchPlan(), Optional.empty()));
  }

  private static Optional<Operation.Action> action(Proposal proposal) {
    if (proposal.transition().isEmpty()) {
      return Optional.of(Operation.Action.CREATE);
    }
    return proposal.change().isPresent()
        ? Optional.of(proposal.transition().get().operation().action())
        : Optional.empty();
  }

  public Source source() {
    return provenance.source();
  }

  public Generation generation() {
    return provenance.generation();
  }

  public Grounds grounds() {
    return provenance.grounds();
  }

  public List<PlacedFinding> findings() {
    return checked.findings();
  }

  public List<PlacedFinding> suppressed() {
    return checked.suppressed();
  }

  public List<Unchecked> unchecked() {
    return checked.unchecked();
  }

  public Optional<Operation.Action> action() {
    return comparison.action();
  }

  public Optional<ApplyMethod> apply() {
    return comparison.apply();
  }

  public Optional<Change> change() {
    return comparison.change();
  }

  public boolean compared() {
    return comparison.compared();
  }

  public Optional<Plan> plan() {
    return prediction.plan();
  }

  public Outlook outlook() {
    return prediction.outlook();
  }

  public Optional<WatchPlan> baseline() {
    return following.baseline();
  }

  public Optional<PlanTimeline> watch() {
    return following.watch();
  }

  /** Whether a stored group was looked for, and there is none. */
  public boolean created() {
    return action().equals(Optional.of(Operation.Action.CREATE));
  }

  public GroupResult followed(Optional<WatchPlan> plan, Optional<PlanTimeline> ended) {
    return new GroupResult(
        id, provenance, checked, comparison, prediction, gate, new Following(plan, ended));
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
    return unchecked().stream().filter(Unchecked::isSkip).toList();
  }

  public Validity validity() {
    if (countAtLeast(Severity.DEFECT) > 0) {
      return Validity.ERRONEOUS;
    }
    return findings().isEmpty() ? Validity.MATCHES_POLICY : Validity.DEVIATES;
  }

  public Optional<ChangeClass> changeClass() {
    return change().flatMap(Change::worst);
  }

  /**
   * Whether a change was looked for, nothing differs, and nothing that could differ is in doubt.
   */
  public boolean isUnchanged() {
    return change().filter(found -> found.fields().isEmpty()).isPresent() && !outlook().inDoubt();
  }

  /** Whether there is nothing to read of it but that it stays as it is. */
  public boolean isUneventful() {
    return isUnchanged() && findings().isEmpty() && skips().isEmpty() && gate.isEmpty();
  }

  GroupResult without(Rule rule) {
    Predicate<PlacedFinding> stays = entry -> entry.finding().rule() != rule;
    return with(
        findings().stream().filter(stays).toList(),
        suppressed().stream().filter(stays).toList(),
        gate);
  }

  /**
   * The gate's condition of that name.
   *
   * @param unseen what the run could not read or check outside its groups
   */
  public Answer preflight(List<Unchecked> unseen) {
    // A waiver covers an answer that cannot be had, but never one that was refused.
    return Gate.preflight(
        findings().stream().map(PlacedFinding::finding).toList(),
        Stream.concat(unseen.stream(), unchecked().stream())
            .filter(entry -> entry.isSkip() || !entry.waived())
            .toList());
  }

  /** With more findings, each in its place in the order. */
  GroupResult plus(List<PlacedFinding> counted, List<PlacedFinding> waived) {
    return with(merged(findings(), counted), merged(suppressed(), waived), gate);
  }

  /** With the defects that only --new-only suppresses among the findings again. */
  public GroupResult countingOldDefects() {
    List<PlacedFinding> defects = new ArrayList<>();
    List<PlacedFinding> others = new ArrayList<>();
    for (PlacedFinding entry : suppressed()) {
      if (entry.finding().severity() == Severity.DEFECT
          && entry.waiver().equals(Optional.of(Waiver.NOT_NEW))) {
        defects.add(new PlacedFinding(entry.finding(), entry.position(), Optional.empty()));
      } else {
        others.add(entry);
      }
    }
    return with(merged(findings(), defects), others, gate);
  }

  public GroupResult gatedBy(Gate decided) {
    return with(findings(), suppressed(), Optional.of(decided));
  }

  private GroupResult with(
      List<PlacedFinding> newFindings, List<PlacedFinding> newSuppressed, Optional<Gate> newGate) {
    return new GroupResult(
        id,
        provenance,
        new Checked(newFindings, newSuppressed, unchecked()),
        comparison,
        prediction,
        newGate,
        following);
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
    return findings().stream()
        .filter(entry -> entry.finding().severity().isAtLeast(severity))
        .count();
  }
}
