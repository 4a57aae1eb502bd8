package io.brprep.internal.bloodraven.group;

import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Located;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What the operator last wrote about a group. It writes on changes, so this can be stale.
 *
 * @param sitesByName the first site of each name
 * @param failoverHold what a planned failover left behind, which keeps automatic failover off
 * @param observedGeneration the last spec that the operator has seen; 1.6 does not say
 * @param unrecognised the states and phases in words that brprep does not know
 */
public record Status(
    Optional<String> activeSite,
    List<SiteStatus> sites,
    Map<String, SiteStatus> sitesByName,
    List<Condition> conditions,
    Optional<String> updatePhase,
    LongOperations operations,
    Optional<FailoverRun> plannedFailover,
    Optional<FailoverHold> failoverHold,
    Optional<Long> observedGeneration,
    Fact<Optional<Instant>> lastFailover,
    List<Located<String>> unrecognised) {

  /**
   * A Kubernetes condition.
   *
   * @param state True, False or Unknown
   */
  public record Condition(String type, String state, String reason, String message) {

    public boolean isTrue() {
      return state.equals("True");
    }

    public boolean isFalse() {
      return state.equals("False");
    }
  }

  /** The same, as if the group had never been in the operator's queue. */
  public Status withoutOperatorRollout() {
    return new Status(
        activeSite,
        sites,
        sitesByName,
        conditions,
        updatePhase,
        operations.withoutRollout(),
        plannedFailover,
        failoverHold,
        observedGeneration,
        lastFailover,
        unrecognised);
  }

  public Optional<SiteStatus> site(String name) {
    return Optional.ofNullable(sitesByName.get(name));
  }

  public Optional<Condition> condition(String type) {
    return conditions.stream().filter(condition -> condition.type().equals(type)).findFirst();
  }

  /** The condition Degraded, if it is true for this reason. */
  public Optional<Condition> degraded(String reason) {
    return condition("Degraded").filter(found -> found.isTrue() && found.reason().equals(reason));
  }

  /** The message of an update that has stalled. The condition is False in 1.6 and True in 1.8. */
  public Optional<String> stall() {
    return condition("Updating")
        .filter(condition -> condition.reason().equals("OrderedUpdateStalled"))
        .map(Condition::message);
  }

  /** The phase of the update that is running. */
  public Optional<String> runningUpdate() {
    return updatePhase.or(
        () -> condition("Updating").filter(Condition::isTrue).map(Condition::reason));
  }

  /** Whether the group waits for its turn in an upgrade of the operator. */
  public boolean isQueuedForOperator() {
    return operations.rollout().filter(LongOperations.OperatorRollout::isQueued).isPresent();
  }

  public boolean isOperatorStalled() {
    return operations.rollout().filter(LongOperations.OperatorRollout::isStalled).isPresent();
  }

  /** Whether an upgrade of the operator is restarting this group's pods. */
  public boolean isOperatorRolling() {
    return operations
        .rollout()
        .filter(rollout -> rollout.isRolling() || rollout.isStalled())
        .isPresent();
  }

  public boolean initialRestoreFailed() {
    return operations.initialRestore().filter(LongOperations.RestoreRun::failed).isPresent();
  }

  /** The phase of the clone that is running. In 1.6 the condition stays True after a failure. */
  public Optional<String> runningClone() {
    return condition("Bootstrapping")
        .filter(condition -> condition.isTrue() && !condition.reason().equals("Failed"))
        .map(Condition::reason);
  }

  /** The restore that is running, in place or into a new group. */
  public Optional<LongOperations.RestoreRun> runningRestore() {
    return Stream.concat(operations.restoreInPlace().stream(), operations.initialRestore().stream())
        .filter(run -> !run.hasEnded())
        .findFirst();
  }

  /** Whether a field, such as {@code status.rollout.phase}, has only words that brprep knows. */
  public boolean isRecognised(String field) {
    return unrecognised.stream().noneMatch(word -> word.path().shape().equals(field));
  }

  /** The message that names the workloads which the operator refuses to touch. */
  public Optional<String> selectorMismatch() {
    return degraded("WorkloadSelectorMismatch").map(Condition::message);
  }

  /** Whether the spec asks for encryption that the operator has declined to turn on. */
  public boolean refusesEncryption() {
    return condition("EncryptionAtRestReady")
        .filter(condition -> condition.reason().equals("AdoptionRefused"))
        .isPresent();
  }

  /** Why the group does not have exactly one primary that is one of its sites. */
  public Optional<PrimaryFault> primaryFault(Group group) {
    List<String> writable =
        sites.stream().filter(SiteStatus::writable).map(SiteStatus::name).toList();
    if (writable.size() > 1) {
      return Optional.of(new PrimaryFault(PrimaryFault.Kind.SEVERAL_WRITABLE, writable));
    }
    if (activeSite.isEmpty()) {
      return Optional.of(PrimaryFault.Kind.NONE_NAMED.of());
    }
    String active = activeSite.get();
    if (group.site(active).isEmpty()) {
      return Optional.of(PrimaryFault.Kind.NOT_IN_SPEC.of(active));
    }
    return writable.contains(active)
        ? Optional.empty()
        : Optional.of(PrimaryFault.Kind.NOT_WRITABLE.of(active));
  }

  /** Why a follower is not read-only and replicating directly from the active site. */
  public Optional<SiteFault> followerFault(String name) {
    return site(name)
        .map(SiteStatus::unsound)
        .orElse(Optional.of(SiteFault.Kind.NOT_IN_STATUS.of(name)));
  }

  /** Without sites, a status tells only if it has no primary and is not merely incomplete. */
  public boolean tellsHealth(Group group) {
    boolean failing =
        activeSite.isPresent() || condition("Ready").filter(ready -> !ready.isTrue()).isPresent();
    return !sites.isEmpty() || (failing && activeSite.flatMap(group::site).isEmpty());
  }

  /** The followers that are not sound. A second writable site is a fault of the primary. */
  public List<SiteFault> followerFaults(Group group) {
    return group.sites().stream()
        .map(Site::name)
        .filter(name -> !sites.isEmpty() && !activeSite.equals(Optional.of(name)))
        .filter(name -> site(name).filter(SiteStatus::writable).isEmpty())
        .flatMap(name -> followerFault(name).stream())
        .toList();
  }
}
