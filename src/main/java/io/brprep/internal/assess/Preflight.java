package io.brprep.internal.assess;

import com.google.common.base.Suppliers;
import com.google.common.collect.Maps;
import io.brprep.internal.assess.check.Checks;
import io.brprep.internal.assess.check.Subject;
import io.brprep.internal.assess.gate.Gate;
import io.brprep.internal.assess.proposal.Counterpart;
import io.brprep.internal.assess.proposal.Manifest;
import io.brprep.internal.assess.proposal.OperatorChoice;
import io.brprep.internal.assess.proposal.Options;
import io.brprep.internal.assess.proposal.Preparation;
import io.brprep.internal.assess.proposal.Proposal;
import io.brprep.internal.assess.result.GroupResult;
import io.brprep.internal.assess.result.Outlook;
import io.brprep.internal.bloodraven.admission.Bundled;
import io.brprep.internal.bloodraven.admission.InstalledDefinition;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.decode.Groups;
import io.brprep.internal.bloodraven.progress.WatchPlan;
import io.brprep.internal.bloodraven.progress.WatchPlans;
import io.brprep.internal.bloodraven.rollout.DoubtWords;
import io.brprep.internal.bloodraven.rollout.Operation;
import io.brprep.internal.bloodraven.rollout.Rollout;
import io.brprep.internal.bloodraven.rollout.Situation;
import io.brprep.internal.bloodraven.view.Needs;
import io.brprep.internal.bloodraven.view.Snapshot;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Finding;
import io.brprep.internal.core.Unchecked;
import io.brprep.internal.kubernetes.objects.Secret;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The pipeline for one group, in two halves, so that a run can read the cluster once between them
 * for all of its groups.
 */
public record Preflight(Options options) {

  /**
   * Admission and the change.
   *
   * @throws UnusableException if brprep cannot understand the manifest at all
   */
  public Proposal prepare(Manifest manifest, Counterpart baseline, InstalledDefinition installed) {
    OperatorChoice operator = OperatorChoice.of(manifest, baseline, installed, options);
    return new Preparation(manifest, baseline, operator, options).proposal();
  }

  /** What must be read of the cluster to judge these proposals. */
  public Needs needs(List<Proposal> proposals) {
    return new NeedsOfRun(proposals, options.gate().isPresent(), this::rollout).needs();
  }

  /** The plan and the checks. */
  public GroupResult assess(Proposal proposal, Snapshot cluster) {
    Group group = proposal.group();
    Optional<Rollout> rollout = rollout(proposal, cluster);
    List<Unchecked> doubts =
        rollout.stream()
            .flatMap(each -> each.doubts().stream())
            .map(DoubtWords::unchecked)
            .toList();
    Checks.Outcome checked =
        Checks.run(
            new Subject(
                group,
                proposal.declaredImage(),
                proposal.running(),
                proposal.change(),
                proposal.undone(),
                proposal.secrets(),
                rollout,
                cluster,
                options.now()));

    Waivers waivers = Waivers.of(proposal, options);
    Supplier<OldFindings> old =
        Suppliers.memoize(() -> findingsOf(proposal.running().orElseThrow(), proposal, cluster));
    List<GroupResult.Entry> findings = new ArrayList<>();
    List<GroupResult.Entry> suppressed = new ArrayList<>();
    proposal
        .admission()
        .rejections()
        .forEach(rejection -> findings.add(placed(rejection, proposal, Optional.empty())));
    for (Finding finding : checked.findings()) {
      Optional<Waiver> waiver = waivers.of(finding.rule(), () -> old.get().excuse(finding, group));
      (waiver.isPresent() ? suppressed : findings).add(placed(finding, proposal, waiver));
    }
    List<Unchecked> unchecked =
        Stream.of(proposal.admission().unchecked(), checked.unchecked(), doubts)
            .flatMap(List::stream)
            .map(entry -> entry.waivedIf(waivers.accepts(entry, () -> old.get().leftOpen(entry))))
            .toList();
    return new GroupResult(
        group.id(),
        proposal.source(),
        group.release().generation(),
        proposal.grounds(),
        findings,
        suppressed,
        unchecked,
        proposal.apply(),
        proposal.change(),
        proposal.compared(),
        rollout.isEmpty(),
        rollout.filter(Preflight::tellsMoreThanOutlook),
        Outlook.of(rollout),
        Optional.empty(),
        cluster.isOffline() ? Optional.empty() : baseline(proposal, rollout),
        Optional.empty());
  }

  /** Adds the gate, if one is asked for. It comes last, since it reads the findings. */
  public GroupResult withGate(
      GroupResult report, Proposal proposal, Snapshot cluster, List<Unchecked> ofRun) {
    if (options.gate().isEmpty()) {
      return report;
    }
    // A defect that the stored group has too is no less a reason to keep the window shut.
    GroupResult counted = report.countingOldDefects();
    // A waiver covers an answer that cannot be had, but never one that was refused.
    var facts =
        new Gate.Facts(
            proposal.group(),
            rollout(proposal, cluster),
            counted.findings().stream().map(GroupResult.Entry::finding).toList(),
            Stream.concat(ofRun.stream(), report.unchecked().stream())
                .filter(entry -> entry.isSkip() || !entry.waived())
                .toList(),
            cluster,
            options.now());
    String digest = proposal.digestBasis().orElseThrow().digest(proposal, options.whatIf());
    return counted.gatedBy(Gate.decide(digest, facts, options.gate().get()));
  }

  /** What a run would say of a stored group that stays as it is. */
  private OldFindings findingsOf(Group stored, Proposal proposal, Snapshot cluster) {
    Map<String, Fact<Optional<Secret>>> secrets =
        Maps.filterKeys(proposal.secrets(), proposal.unchangedSecrets()::contains);
    var unchanged =
        new Situation(
            stored,
            stored,
            Optional.empty(),
            new Operation.Update(),
            secrets,
            cluster,
            options.now());
    var subject =
        new Subject(
            stored,
            stored.image(),
            Optional.of(stored),
            Optional.empty(),
            List.of(),
            secrets,
            Optional.of(Rollout.predict(unchanged, List.of())),
            cluster,
            options.now());
    return new OldFindings(Checks.run(subject), stored);
  }

  /** A refused group is never stored, so there is nothing to follow. */
  private static Optional<WatchPlan> baseline(Proposal proposal, Optional<Rollout> rollout) {
    if (proposal.specDigest().isEmpty() || !proposal.admission().rejections().isEmpty()) {
      return Optional.empty();
    }
    String digest = proposal.specDigest().get();
    return rollout.isPresent()
        ? WatchPlans.of(rollout.get(), digest)
        : Optional.of(WatchPlans.ofCreate(proposal.group(), digest));
  }

  /** The groups of a fleet that --what-if is about or, if it is about none, all of them. */
  public List<Manifest> concerned(List<Manifest> fleet) {
    if (options.whatIf().isEmpty()) {
      return fleet;
    }
    List<Manifest> concerned =
        fleet.stream()
            .filter(manifest -> options.whatIf().get().concerns(asRead(manifest)))
            .toList();
    return concerned.isEmpty() ? fleet : concerned;
  }

  private static Group asRead(Manifest manifest) {
    return Groups.asStored(manifest.tree(), Bundled.generationOf(manifest.document().cursor()));
  }

  /** A rollout holds the whole group, which is too much to keep for each file of a repository. */
  private static boolean tellsMoreThanOutlook(Rollout rollout) {
    Situation situation = rollout.situation();
    return situation.change().isPresent()
        || situation.stored().status().isPresent()
        || !situation.cluster().isOffline();
  }

  /** Empty for a create, where nothing runs yet. */
  private Optional<Rollout> rollout(Proposal proposal, Snapshot cluster) {
    return proposal
        .running()
        .map(
            running ->
                Rollout.predict(
                    new Situation(
                        running,
                        proposal.group(),
                        proposal.change(),
                        proposal.operation(),
                        proposal.secrets(),
                        cluster,
                        options.now()),
                    proposal.doubts()));
  }

  private static GroupResult.Entry placed(
      Finding finding, Proposal proposal, Optional<Waiver> waiver) {
    return new GroupResult.Entry(finding, proposal.lines().positionOf(finding.field()), waiver);
  }
}
