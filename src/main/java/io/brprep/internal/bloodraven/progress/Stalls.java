package io.brprep.internal.bloodraven.progress;

import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.LongOperations;
import io.brprep.internal.bloodraven.group.SitePod;
import io.brprep.internal.bloodraven.group.Status;
import io.brprep.internal.bloodraven.health.Reason;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Tells a change that has stopped for good from one that is only held. The operator reports a stall
 * whenever some pod has been Ready for less than half a minute, as when a site is added.
 */
final class Stalls {
  private static final Duration LONGEST_HOLD = Duration.ofMinutes(5);

  /** Time enough for the event of a restart that came before a stall to arrive after it. */
  private static final Duration STREAM_SKEW = Duration.ofSeconds(1);

  private Stalls() {}

  /** The operator's message. The record of its own upgrade stays Stalled while a repair rolls. */
  static Optional<String> reported(Group group) {
    if (group.status().isEmpty()) {
      return Optional.empty();
    }
    Status status = group.status().get();
    if (status.stall().isPresent() || status.runningUpdate().isPresent()) {
      return status.stall();
    }
    return status
        .operations()
        .rollout()
        .filter(LongOperations.OperatorRollout::isStalled)
        .map(LongOperations.OperatorRollout::message);
  }

  static Optional<Ending> of(PlanEvidence evidence, List<WatchStep.State> states) {
    if (!evidence.isSpecStored() || evidence.group().staleStatus().isPresent()) {
      return Optional.empty();
    }
    return failedOperation(evidence).or(() -> stalledUpdate(evidence, states));
  }

  /**
   * The message of a stall that is not about this plan's restarts. The status keeps it for some
   * seconds after the next site has lost its pod.
   */
  static Optional<String> earlier(PlanEvidence evidence, List<WatchStep.State> states) {
    History history = evidence.history();
    boolean precedesRestart =
        history
                .stalledSince()
                .filter(since -> !since.plus(STREAM_SKEW).isAfter(evidence.now()))
                .isPresent()
            && !hasRestartedInVain(evidence, states);
    return precedesRestart ? reported(evidence.group()) : history.earlierStall();
  }

  private static Optional<Ending> failedOperation(PlanEvidence evidence) {
    for (Testimony testimony : evidence.testimonies().values()) {
      if (testimony.state() == Testimony.State.FAILED) {
        return Optional.of(new Ending.Stalled(Optional.of(testimony.about()), ""));
      }
    }
    return evidence.health().reasons().stream()
        .filter(reason -> reason.kind().nature() == Reason.Nature.FAILED)
        .filter(reason -> reason.kind() != Reason.Kind.FAILOVER_HELD) // It is a hold.
        .filter(reason -> !evidence.plan().knewOf(reason))
        .findFirst()
        .map(reason -> new Ending.Stalled(Optional.empty(), reason.describe()));
  }

  /** A planned failover does not wait for an update, and an edit may be what repairs a stall. */
  private static Optional<Ending> stalledUpdate(
      PlanEvidence evidence, List<WatchStep.State> states) {
    History history = evidence.history();
    if (history.stalledSince().isEmpty() || evidence.plan().kind() == WatchPlan.Kind.FAILOVER) {
      return Optional.empty();
    }
    boolean isLong = !history.stalledSince().get().plus(LONGEST_HOLD).isAfter(evidence.now());
    boolean isOwn = history.earlierStall().isEmpty() && hasRestartedInVain(evidence, states);
    return isLong || isOwn
        ? reported(evidence.group()).map(message -> new Ending.Stalled(Optional.empty(), message))
        : Optional.empty();
  }

  private static boolean hasRestartedInVain(PlanEvidence evidence, List<WatchStep.State> states) {
    List<WatchStep> steps = evidence.plan().steps();
    return !evidence.plan().isCreate()
        && IntStream.range(0, steps.size())
            .filter(step -> states.get(step) != WatchStep.State.PENDING)
            .mapToObj(steps::get)
            .filter(WatchStep::isRestart)
            .anyMatch(
                step -> evidence.seen().currentPod(step.site()).filter(SitePod::ready).isEmpty());
  }
}
