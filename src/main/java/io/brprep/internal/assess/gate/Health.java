package io.brprep.internal.assess.gate;

import static java.util.stream.Collectors.toSet;

import io.brprep.internal.assess.Assessment;
import io.brprep.internal.bloodraven.group.FaultWords;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.SiteStatus;
import io.brprep.internal.bloodraven.group.Status;
import io.brprep.internal.bloodraven.health.GroupHealth;
import io.brprep.internal.bloodraven.health.Reason;
import io.brprep.internal.bloodraven.rollout.Rollout;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Words;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Whether the group is at rest, within its lag limit, with no blocker and no cooldown running. */
public final class Health {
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

  public static Answer of(Assessment assessment) {
    Optional<Status> status =
        assessment.rollout().flatMap(rollout -> rollout.situation().stored().status());
    if (status.isEmpty()) {
      return Answer.unknown("the group has no status to read");
    }
    return new Health(assessment.rollout().orElseThrow(), status.get())
        .answer(assessment.subject().health().orElseThrow());
  }

  private Answer answer(GroupHealth health) {
    Set<String> unreachable =
        health.of(Reason.Kind.SITE_UNREACHABLE).stream()
            .flatMap(reason -> reason.sites().stream())
            .collect(toSet());
    health.reasons().stream()
        // That a site which does not answer does not replicate either goes without saying.
        .filter(
            reason ->
                reason.kind() != Reason.Kind.FOLLOWER_UNSOUND
                    || !unreachable.containsAll(reason.sites()))
        .forEach(reason -> faults.add(reason.describe()));
    health.unconfirmed().forEach(doubt -> gaps.add(doubt.gap()));
    lag();
    blockers();
    rollout
        .situation()
        .cooldownEnd()
        .use(
            end -> end.ifPresent(time -> faults.add("the failover cooldown runs until " + time)),
            gaps::add);
    if (!faults.isEmpty()) {
      return Answer.failed(String.join("; ", faults));
    }
    if (!gaps.isEmpty()) {
      return Answer.unknown(Gap.describe(gaps));
    }
    return Answer.met(
        status.activeSite().orElseThrow()
            + " is writable and every follower is sound and within the lag limit");
  }

  private void lag() {
    running.sites().stream()
        .flatMap(site -> status.site(site.name()).stream())
        .filter(follower -> follower.unsound().isEmpty())
        .forEach(this::lag);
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

  /**
   * The plan takes a word that brprep does not know for an obstacle. That is no more than a guess.
   */
  private void blockers() {
    if (status.unrecognised().isEmpty()) {
      Stream.concat(
              rollout.start().holds().stream(),
              rollout.plan().stream().flatMap(plan -> plan.blockers().stream()))
          .forEach(blocker -> faults.add("blocked by " + Words.id(blocker.id())));
    }
  }
}
