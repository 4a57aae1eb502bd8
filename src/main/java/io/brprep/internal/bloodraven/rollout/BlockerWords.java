package io.brprep.internal.bloodraven.rollout;

import static java.util.stream.Collectors.joining;

import io.brprep.internal.bloodraven.group.FaultWords;
import io.brprep.internal.bloodraven.group.PrimaryFault;
import io.brprep.internal.core.Words;
import java.util.List;

/** Says what a blocker is, and what clears it. */
public final class BlockerWords {
  private static final String MAY_MOVE =
      "let it finish and plan again, since the active site may move";

  private BlockerWords() {}

  public static String ids(List<Blocker> blockers) {
    return blockers.stream().map(each -> Words.id(each.id())).distinct().collect(joining(", "));
  }

  static String detail(Blocker.NoPrimary none) {
    return FaultWords.of(none.fault()) + "; " + cure(none.fault());
  }

  static String detail(Blocker.NoSuccessor none) {
    return (none.candidates().isEmpty()
            ? "no other candidate is running"
            : none.candidates().stream().map(FaultWords::of).collect(joining(", ")))
        + ", so "
        + none.active()
        + " keeps the old spec; it clears when a candidate replicates soundly";
  }

  static String detail(Blocker.UnfitTarget target) {
    return FaultWords.of(target.fault()) + "; name a primary candidate that replicates soundly";
  }

  static String detail(Blocker.Cooldown cooldown) {
    return "the cooldown of the last failover runs until " + cooldown.until();
  }

  private static String cure(PrimaryFault fault) {
    return switch (fault.kind()) {
      case SEVERAL_WRITABLE, NONE_NAMED, NOT_IN_SPEC, NOT_WRITABLE ->
          "nothing starts until exactly one site is writable";
      case NO_CANDIDATE -> "give two sites that role";
      case NO_LONGER_A_CANDIDATE -> "promote another site first, and plan again";
      case NOT_REPORTED -> "nothing starts until the operator reports one";
      case GROUP_DELETING -> "the operator starts nothing any more";
    };
  }

  static String detail(Blocker.Hold hold) {
    String subject = hold.subject();
    return switch (hold.kind()) {
      case NO_REPLICATION_USER ->
          "the Secret in spec.secretName has no MYSQL_REPLICATION_USER, so no update starts; add"
              + " the replication user to it";
      case UPDATE_RUNNING ->
          "an update is running (%s) and takes this edit to the sites it has left; %s"
              .formatted(subject, MAY_MOVE);
      case UPDATE_STALLED ->
          "an earlier update has stalled on a pod that is not Ready; repair that pod";
      case UNDRIFTED_SITE_DOWN ->
          "%s is unreachable and keeps its pod, so the update stalls until that is Ready; repair it first"
              .formatted(subject);
      case BOOTSTRAPPING, READER_BOOTSTRAPPING ->
          "a site is bootstrapping (" + subject + "); wait until it replicates";
      case FAILOVER_RUNNING -> "a planned failover is under way (" + subject + "); " + MAY_MOVE;
      case RESTORE_RUNNING -> "a restore is running (" + subject + "); let it finish";
      case FAILOVER_HELD ->
          "a planned failover left a hold; check the sites, then run kubectl bloodraven"
              + " ack-planned-failover-hold with --run-id "
              + (subject.isEmpty() ? "ID" : subject);
      case OPERATOR_UPGRADE_QUEUED ->
          "the group is queued behind an operator upgrade; wait for its turn, or annotate it with"
              + " bloodraven.shipstream.io/rollout-admit=true";
      case OPERATOR_DOWN -> "the operator is not running, and only it makes a site writable";
      case LEASE_HELD ->
          "an application's deployment holds Lease %s; it clears when the holder releases it or stops renewing it"
              .formatted(subject);
      case LEASE_REVOCATION_PENDING ->
          "the annotation revoke-deployment-leases is pending; the operator consumes it";
      case DEFERRED_FOR_COOLDOWN -> "the request is deferred until the cooldown has ended";
      case DEFERRED_FOR_LEASE ->
          "the request is deferred while an application's deployment holds a Lease";
      case NOT_ADMITTED_YET ->
          "the operator waits up to 2m for every site to be up and free (" + subject + ")";
      case OTHER_SITE_DOWN ->
          subject + " is down; the operator waits 2m for it, and then fails the request";
    };
  }

  /** As {@link #detail}, for a plan that need not be an edit. */
  public static String detail(Blocker blocker, Plan plan) {
    return blocker instanceof Blocker.Hold hold
            && hold.is(Blocker.Kind.UPDATE_RUNNING)
            && plan.causes().isEmpty()
        ? "an update is running (" + hold.subject() + "); " + MAY_MOVE
        : blocker.detail();
  }
}
