package io.brprep.internal.bloodraven.progress;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import io.brprep.internal.bloodraven.change.Witness;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.SiteStatus;
import io.brprep.internal.bloodraven.group.Status;
import io.brprep.internal.bloodraven.rollout.RemainingUpdate;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The steps for a stored spec, as far as the Deployments show what they lack of it. */
final class StoredSpecPlans {
  private static final Set<String> AFTER_HANDOFF =
      Set.of("Failover", "UpdateOldPrimary", "WaitOldPrimary");

  private StoredSpecPlans() {}

  static WatchPlan of(WatchPlan plan, Group group, Observation seen) {
    Set<String> behind = new LinkedHashSet<>();
    Set<String> restarting = new LinkedHashSet<>();
    for (String site : group.sitesByName().keySet()) {
      if (seen.deployment(site).filter(deployment -> deployment.shows(group)).isEmpty()) {
        behind.add(site);
      } else if (!seen.isUp(site)) {
        restarting.add(site);
      }
    }
    Set<String> recovering = Sets.union(restarting, unsettledByUpdate(group, behind));
    RemainingUpdate left = RemainingUpdate.of(group, behind, recovering);
    List<WatchStep> steps =
        Stream.concat(
                restarting.stream().map(WatchStep::restart),
                WatchPlans.completed(left.steps(), behind, left.skipped()).stream())
            .toList();
    // With no change to go by, whatever is amiss may be that change's doing.
    WatchPlan.Origin origin = WatchPlans.origin(group, false, List.of());
    Set<Expectation> expectations = new LinkedHashSet<>(plan.expectations());
    expectations.addAll(WatchPlans.ofWholeSpec(group));
    if (origin.queued() && !plan.expects(Witness.OPERATOR_ROLLOUT)) {
      expectations.add(Expectation.of(Witness.OPERATOR_ROLLOUT, ""));
    }
    return new WatchPlan(
        plan.group(),
        plan.kind(),
        Optional.of(origin),
        plan.specDigest(),
        steps,
        // An update that the pods do not show may move the primary too.
        /* primaryIsOpen= */ steps.stream().noneMatch(WatchStep::isPromotion),
        /* keepsHashes= */ false,
        group.sitesByName().keySet().stream()
            .map(
                site ->
                    new WatchPlan.SiteStart(
                        site,
                        Optional.empty(),
                        /* visible= */ true,
                        steps.contains(WatchStep.restart(site))
                            || recovering.contains(site)
                            || WatchPlans.isSound(site, group)
                            || plan.site(site).filter(WatchPlan.SiteStart::mustRecover).isPresent(),
                        left.skipped().contains(site)))
            .toList(),
        List.copyOf(expectations),
        plan.saved());
  }

  /**
   * The followers that a running update may have left unsound for the moment: those that it has
   * restarted and, after the handoff, those that have yet to find the new primary.
   */
  private static Set<String> unsettledByUpdate(Group group, Set<String> behind) {
    Optional<String> phase = group.status().flatMap(Status::runningUpdate);
    if (phase.isEmpty()) {
      return Set.of();
    }
    boolean handedOver = AFTER_HANDOFF.contains(phase.get());
    return group.status().orElseThrow().sites().stream()
        .filter(site -> !site.writable())
        .filter(
            site ->
                !behind.contains(site.name())
                    || (handedOver && site.state() == SiteStatus.State.READ_ONLY))
        .map(SiteStatus::name)
        .collect(toSet());
  }
}
