package io.brprep.internal.preflight;

import static java.util.stream.Collectors.toSet;
import static java.util.stream.Collectors.toUnmodifiableSet;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import io.brprep.internal.admission.Bundled;
import io.brprep.internal.check.Checks;
import io.brprep.internal.check.Subject;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Finding;
import io.brprep.internal.core.Rule;
import io.brprep.internal.core.Unchecked;
import io.brprep.internal.decode.Groups;
import io.brprep.internal.gate.Gate;
import io.brprep.internal.model.Group;
import io.brprep.internal.model.Needs;
import io.brprep.internal.model.Secret;
import io.brprep.internal.model.Snapshot;
import io.brprep.internal.rollout.Operation;
import io.brprep.internal.rollout.Rollout;
import io.brprep.internal.rollout.Situation;
import io.brprep.internal.schema.InstalledDefinition;
import io.brprep.internal.watch.WatchPlan;
import io.brprep.internal.watch.WatchPlans;
import io.brprep.internal.wording.DoubtWords;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The pipeline for one group, in two halves, so that a run can read the cluster once between them
 * for all of its groups.
 */
public record Preflight(Options options) {
  private static final String IGNORE_ANNOTATION = "brprep/ignore";
  private static final Splitter IDS = Splitter.onPattern("[,\\s]").omitEmptyStrings();

  /**
   * Admission and the change.
   *
   * @throws UnusableException if brprep cannot understand the manifest at all
   */
  public Proposal prepare(Manifest manifest, Baseline baseline, InstalledDefinition installed) {
    OperatorChoice operator = OperatorChoice.of(manifest, baseline, installed, options);
    return new Preparation(manifest, baseline, operator, options).proposal();
  }

  /** What must be read of the cluster to judge these proposals. */
  public Needs needs(List<Proposal> proposals) {
    return new NeedsOfRun(proposals, options.gate().isPresent(), this::rollout).needs();
  }

  /** The plan and the checks. */
  GroupReport assess(Proposal proposal, Snapshot cluster) {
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

    Set<Rule> ignored = ignored(group);
    Optional<OldFindings> old =
        excusing(proposal).map(stored -> findingsOf(stored, proposal, cluster));
    List<Finding> findings = new ArrayList<>(proposal.admission().rejections());
    List<Finding> suppressed = new ArrayList<>();
    for (Finding finding : checked.findings()) {
      boolean waived =
          ignored.contains(finding.rule()) || (old.isPresent() && old.get().excuse(finding, group));
      (waived ? suppressed : findings).add(finding);
    }
    List<Unchecked> unchecked =
        Stream.of(proposal.admission().unchecked(), checked.unchecked(), doubts)
            .flatMap(List::stream)
            .toList();
    return new GroupReport(
        group.id(),
        proposal.source(),
        group.release().generation(),
        proposal.grounds(),
        placed(findings, proposal),
        placed(suppressed, proposal),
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
  GroupReport withGate(
      GroupReport report, Proposal proposal, Snapshot cluster, List<Unchecked> ofRun) {
    if (options.gate().isEmpty()) {
      return report;
    }
    // Ignoring a rule waives an answer that cannot be had, but never one that was refused.
    Set<String> ignored = ignored(proposal.group()).stream().map(Rule::id).collect(toSet());
    var facts =
        new Gate.Facts(
            proposal.group(),
            rollout(proposal, cluster),
            report.findings().stream().map(GroupReport.Entry::finding).toList(),
            Stream.concat(ofRun.stream(), report.unchecked().stream())
                .filter(entry -> entry.isSkip() || !ignored.contains(entry.id()))
                .toList(),
            cluster,
            options.now());
    String digest = proposal.digestBasis().orElseThrow().digest(proposal, options.whatIf());
    return report.gatedBy(Gate.decide(digest, facts, options.gate().get()));
  }

  /** The stored group whose findings do not count. Where nothing is compared, all of them do. */
  Optional<Group> excusing(Proposal proposal) {
    return proposal.running().filter(stored -> options.newOnly() && proposal.change().isPresent());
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
    return new OldFindings(Checks.run(subject).findings(), stored);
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

  /** An id in the annotation may be a later release's, so an unknown one is no error there. */
  Set<Rule> ignored(Group group) {
    String annotated = group.metadata().annotations().get(IGNORE_ANNOTATION);
    if (annotated == null) {
      return options.ignored();
    }
    return Stream.concat(
            options.ignored().stream(),
            IDS.splitToStream(annotated).flatMap(id -> Rule.withId(id).stream()))
        .collect(toUnmodifiableSet());
  }

  private static List<GroupReport.Entry> placed(List<Finding> findings, Proposal proposal) {
    return findings.stream()
        .map(
            finding -> new GroupReport.Entry(finding, proposal.lines().positionOf(finding.field())))
        .toList();
  }
}
