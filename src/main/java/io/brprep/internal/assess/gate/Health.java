package io.brprep.internal.assess.gate;

import static java.util.stream.Collectors.joining;

import io.brprep.internal.assess.Assessment;
import io.brprep.internal.bloodraven.group.Annotation;
import io.brprep.internal.bloodraven.group.FailoverRun;
import io.brprep.internal.bloodraven.group.FaultWords;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.SiteStatus;
import io.brprep.internal.bloodraven.group.Status;
import io.brprep.internal.bloodraven.rollout.Blocker;
import io.brprep.internal.bloodraven.rollout.Rollout;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Words;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Whether the group is at rest: one primary, sound followers, and nothing else under way. */
final class Health {
  private final Set<String> faults = new LinkedHashSet<>();
  private final List<Gap> gaps = new ArrayList<>();
  private final Rollout rollout;
  private final Group running;
  private final Status status;

  private Health(Rollout rollout, Status status) {
    this.rollout = rollout;
    this.running = rollout.situation().stored();
    this.status = status;
  }

  static Answer of(Assessment assessment) {
    return assessment
        .proposal()
        .running()
        .flatMap(Group::status)
        .map(status -> new Health(assessment.rollout().orElseThrow(), status).answer())
        .orElseGet(() -> Answer.unknown("the group has no status to read"));
  }

  private Answer answer() {
    sites();
    blockers();
    otherWork();
    running.staleStatus().ifPresent(gaps::add);
    if (!faults.isEmpty()) {
      return Answer.failed(String.join("; ", faults));
    }
    if (!gaps.isEmpty()) {
      return Answer.unknown(gaps.stream().map(Gap::describe).collect(joining("; ")));
    }
    return Answer.met(
        status.activeSite().orElseThrow()
            + " is writable and every follower is sound and within the lag limit"
            + (rollout.situation().cluster().isOffline() ? ", by a saved status" : ""));
  }

  private void sites() {
    faults.addAll(FaultWords.faults(status, running));
    running.sites().stream()
        .flatMap(site -> status.site(site.name()).stream())
        .filter(follower -> follower.unsound().isEmpty())
        .forEach(this::lag);
    // The operator does not rewrite a site's lag at every poll, so its own verdict counts too.
    if (faults.isEmpty() && status.degraded("ReplicationLagging").isPresent()) {
      faults.add("the operator reports ReplicationLagging");
    }
  }

  private void lag(SiteStatus follower) {
    follower
        .lagPast(running.lagLimitSeconds())
        .use(
            lag ->
                lag.ifPresent(
                    past ->
                        faults.add("site " + follower.name() + " " + FaultWords.predicate(past))),
            gaps::add);
  }

  private void blockers() {
    Stream.concat(
            rollout.start().holds().stream(),
            rollout.plan().stream().flatMap(plan -> plan.blockers().stream()))
        .forEach(this::blockedBy);
    if (!rollout.situation().cluster().isOffline()) {
      rollout.situation().leases().use(holds -> holds.forEach(this::blockedBy), gaps::add);
    }
  }

  private void blockedBy(Blocker blocker) {
    faults.add("blocked by " + Words.id(blocker.id()));
  }

  private void otherWork() {
    if (running.metadata().deleting()) {
      faults.add("the group is being deleted");
    }
    Annotation.REQUESTS.stream()
        .filter(request -> request.on(running).isPresent())
        .forEach(request -> faults.add("the request " + Words.id(request) + " is pending"));
    if (status.plannedFailover().filter(FailoverRun::isPending).isPresent()) {
      faults.add("the request " + Words.id(Annotation.PLANNED_FAILOVER) + " is pending");
    }
    if (status.selectorMismatch().isPresent()) {
      faults.add("the operator refuses to update a workload (WorkloadSelectorMismatch)");
    }
    if (status.initialRestoreFailed()) {
      faults.add("its initFromBackup failed, so the group is not serving");
    }
    if (status.isOperatorRolling()) {
      faults.add("an operator upgrade is rolling through the group");
    }
    rollout
        .situation()
        .cooldownEnd()
        .use(
            end -> end.ifPresent(time -> faults.add("the failover cooldown runs until " + time)),
            gaps::add);
  }
}
