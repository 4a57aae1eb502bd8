package io.brprep.internal.assess;

import com.google.common.base.Suppliers;
import io.brprep.internal.assess.check.Checks;
import io.brprep.internal.assess.check.Subject;
import io.brprep.internal.assess.proposal.Options;
import io.brprep.internal.assess.proposal.Proposal;
import io.brprep.internal.bloodraven.change.Change;
import io.brprep.internal.bloodraven.progress.WatchPlan;
import io.brprep.internal.bloodraven.progress.WatchPlans;
import io.brprep.internal.bloodraven.rollout.Doubt;
import io.brprep.internal.bloodraven.rollout.Rollout;
import io.brprep.internal.bloodraven.view.ClusterView;
import io.brprep.internal.core.Finding;
import io.brprep.internal.core.Unchecked;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * One proposal in one view of its cluster: the rollout and the findings, made once. The gate and
 * the result read it, and work nothing of it out again.
 *
 * @param findings rejections first, then in the catalogue's order; the suppressed ones among them
 */
public record Assessment(
    Subject subject, Waivers waivers, List<PlacedFinding> findings, List<Unchecked> unchecked) {

  public static Assessment of(
      Proposal proposal, ClusterView cluster, Options options, Instant now) {
    Subject subject = Subject.of(proposal, cluster, now);
    Checks.Outcome checked = Checks.run(subject);
    Waivers waivers = Waivers.of(proposal, options);
    // Few runs need to know what was wrong before the change, so that is found out on demand.
    Supplier<OldFindings> old =
        Suppliers.memoize(
            () -> OldFindings.of(Subject.of(proposal.leavingItAsItIs(), cluster, now)));

    List<PlacedFinding> findings = new ArrayList<>();
    for (Finding rejection : proposal.admission().rejections()) {
      findings.add(placed(rejection, proposal, Optional.empty()));
    }
    for (Finding finding : checked.findings()) {
      if (proposal.source().withheld().explains(finding)) {
        continue;
      }
      findings.add(
          placed(
              finding,
              proposal,
              waivers.of(finding.rule(), () -> old.get().excuse(finding, proposal.group()))));
    }
    List<Unchecked> doubts =
        subject.rollout().stream()
            .flatMap(each -> each.doubts().stream())
            .map(Doubt::unchecked)
            .toList();
    List<Unchecked> unchecked =
        Stream.of(proposal.admission().unchecked(), checked.unchecked(), doubts)
            .flatMap(List::stream)
            .map(entry -> entry.waivedIf(waivers.accepts(entry, () -> old.get().leftOpen(entry))))
            .toList();
    return new Assessment(subject, waivers, findings, unchecked);
  }

  public Proposal proposal() {
    return subject.proposal();
  }

  /** Empty for a create, where nothing runs yet. */
  public Optional<Rollout> rollout() {
    return subject.rollout();
  }

  public ClusterView cluster() {
    return subject.cluster();
  }

  public Instant now() {
    return subject.now();
  }

  /**
   * What a watch of this change needs. It is empty offline, for a refused group, which is never
   * stored, and for a change that cannot be followed.
   */
  public Optional<WatchPlan> watchPlan() {
    Proposal proposal = proposal();
    if (cluster().isOffline() || !proposal.admission().rejections().isEmpty()) {
      return Optional.empty();
    }
    String digest = proposal.specDigest().orElseThrow();
    if (rollout().isEmpty()) {
      return Optional.of(WatchPlans.ofCreate(proposal.group(), digest));
    }
    return WatchPlans.of(
            rollout().get(),
            subject.health().orElseThrow(),
            proposal.change().map(Change::fields).orElse(List.of()),
            digest)
        .map(this::withHashes);
  }

  /**
   * If the pods cannot be read the plan stays without hashes, and a watch that needs them says so.
   */
  private WatchPlan withHashes(WatchPlan plan) {
    return plan.restartsASite()
        ? cluster().sitePods(plan.group()).fold(plan::withHashesOf, gap -> plan)
        : plan;
  }

  private static PlacedFinding placed(Finding finding, Proposal proposal, Optional<Waiver> waiver) {
    return new PlacedFinding(
        finding, proposal.origin().lines().positionOf(finding.field()), waiver);
  }
}
