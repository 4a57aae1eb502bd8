package io.brprep.internal.bloodraven.progress;

import com.google.common.collect.Comparators;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Status;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * What earlier observations have shown, and a later one may no longer show.
 *
 * @param specStoredAt when the planned spec was stored, by the API server's clock, if the plan
 *     edits it. The group gives its writer's last write, so a later label would move that time
 * @param lostPrimary the active site, if it was last seen down while it still had the role
 * @param handedOver whether the planned site has been seen to take over in its turn
 * @param earlierStall the message of a stall from before the plan's restarts, for as long as that
 *     lasts
 * @param stalledSince since when the operator has been reporting a stall
 * @param stages how far each operation that has to be asked for has been seen to come
 */
record History(
    Optional<Instant> specStoredAt,
    Optional<String> lostPrimary,
    boolean handedOver,
    Optional<String> earlierStall,
    Optional<Instant> stalledSince,
    Update update,
    Map<Expectation, Testimony.State> stages) {

  /**
   * Whether an update has been seen from its beginning to its end. One that had begun earlier may
   * have restarted some sites for an earlier spec.
   *
   * @param heldAt when a Lease was last seen to hold updates, unless one has run since
   */
  record Update(
      boolean idleSeen, boolean begun, Optional<Instant> endedAt, Optional<Instant> heldAt) {
    /** An attempt that fails is made again at once, and the phase is empty in between. */
    private static final Duration BETWEEN_ATTEMPTS = Duration.ofSeconds(5);

    /** The operator looks for drift every 30s, and its update shows some seconds later. */
    private static final Duration RESUMES_WITHIN = Duration.ofSeconds(40);

    Update after(boolean running, boolean held, Instant now) {
      if (running) {
        return new Update(idleSeen, idleSeen, Optional.empty(), Optional.empty());
      }
      return new Update(
          true,
          begun,
          begun ? endedAt.or(() -> Optional.of(now)) : endedAt,
          held ? Optional.of(now) : heldAt);
    }

    boolean mayResume(Instant now) {
      return heldAt.filter(time -> time.plus(RESUMES_WITHIN).isAfter(now)).isPresent();
    }

    boolean isSeenThrough(Instant now) {
      return endedAt.filter(end -> !end.plus(BETWEEN_ATTEMPTS).isAfter(now)).isPresent();
    }
  }

  static History before(WatchPlan plan) {
    return new History(
        Optional.empty(),
        Optional.empty(),
        false,
        plan.origin().flatMap(WatchPlan.Origin::stall),
        Optional.empty(),
        new Update(false, false, Optional.empty(), Optional.empty()),
        Map.of());
  }

  Testimony.State reached(Expectation expected) {
    return stages.getOrDefault(expected, Testimony.State.PENDING);
  }

  /** With what the group itself shows, which the judgement of an observation builds on. */
  History withGroup(WatchPlan plan, Observation seen, Instant now) {
    Observation.Stored stored = seen.stored().orElseThrow();
    Group group = stored.group();
    boolean specStored = plan.isStored(stored);
    Optional<String> stall = Stalls.reported(group);
    boolean running = group.status().flatMap(Status::runningUpdate).isPresent();
    return new History(
        specStored && plan.editsSpecOf(group)
            ? specStoredAt.or(() -> group.metadata().specWritten())
            : Optional.empty(),
        lostPrimary,
        handedOver,
        specStored ? earlierStall.filter(old -> stall.equals(Optional.of(old))) : stall,
        specStored && stall.isPresent()
            ? stalledSince.or(() -> Optional.of(now))
            : Optional.empty(),
        update.after(running, !seen.leaseHolds(group, now).isEmpty(), now),
        stages);
  }

  /** With what that judgement has found. */
  History withCourse(
      Optional<String> lost,
      boolean successorServes,
      Optional<String> stall,
      Map<Expectation, Testimony> testimonies) {
    Map<Expectation, Testimony.State> further = new HashMap<>(stages);
    testimonies.forEach(
        (expected, testimony) -> {
          if (testimony.state().isOutstanding()) {
            further.merge(expected, testimony.state(), Comparators::max);
          }
        });
    return new History(
        specStoredAt, lost, handedOver || successorServes, stall, stalledSince, update, further);
  }
}
