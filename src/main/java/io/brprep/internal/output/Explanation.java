package io.brprep.internal.output;

import io.brprep.internal.assess.gate.Condition;
import io.brprep.internal.bloodraven.change.ChangeClass;
import io.brprep.internal.bloodraven.progress.Ending;
import io.brprep.internal.bloodraven.rollout.Blocker;
import io.brprep.internal.core.Rule;
import io.brprep.internal.core.UncheckedTopic;
import io.brprep.internal.core.Words;

/**
 * What an id means, and what to do about it. The switches have no default, so a new id does not
 * compile until it is explained.
 *
 * @param kind a finding's severity, or else what sort of id it is
 */
record Explanation(String id, String kind, String reason, String remedy) {
  static Explanation of(Rule rule) {
    return new Explanation(rule.id(), rule.severity().id(), rule.reason(), rule.remedy());
  }

  static Explanation of(UncheckedTopic topic) {
    return new Explanation(topic.id(), "unchecked", topic.reason(), topic.remedy());
  }

  static Explanation of(Blocker.Id id) {
    return new Explanation(Words.id(id), "blocker", reason(id), remedy(id));
  }

  static Explanation of(Condition.Id id) {
    return new Explanation(Words.id(id), "gate", reason(id), id.remedy());
  }

  static Explanation of(ChangeClass changeClass) {
    return new Explanation(changeClass.id(), "class", reason(changeClass), remedy(changeClass));
  }

  private static String reason(Blocker.Id id) {
    return switch (id) {
      case NO_ACTIVE_SITE ->
          "The operator starts nothing unless exactly one of the group's sites is writable.";
      case NO_PROMOTABLE_STANDBY ->
          "The active site can restart only after a handoff, and no candidate is fit to take over.";
      case UPDATE_RUNNING ->
          "An earlier update is still restarting sites, and may yet move the primary.";
      case UPDATE_STALLED -> "An ordered update goes no further while a site's pod is not Ready.";
      case BOOTSTRAPPING -> "A site is being cloned, and the operator waits until it replicates.";
      case PLANNED_FAILOVER -> "A planned failover is under way, and other work waits for its end.";
      case RESTORE_RUNNING -> "A restore is loading data, and other work waits for its end.";
      case FAILOVER_HOLD ->
          "A planned failover ended in a state that needs a person, and updates and automatic"
              + " failover are off until then.";
      case OPERATOR_ROLLOUT ->
          "The group is queued behind an upgrade of the operator, which takes one group at a time.";
      case DEPLOYMENT_LEASE ->
          "An application's deployment holds a Lease that keeps the primary where it is.";
      case TARGET_NOT_PROMOTABLE ->
          "A planned failover needs a target that is a primary candidate and replicates soundly.";
      case COOLDOWN ->
          "The last failover was less than failoverCooldown ago, so a planned one is refused or"
              + " deferred.";
      case SITE_DOWN ->
          "A planned failover waits while another candidate or DR site is down, and then fails.";
    };
  }

  private static String remedy(Blocker.Id id) {
    return switch (id) {
      case NO_ACTIVE_SITE ->
          "Bring the group back to one writable site; kubectl bloodraven status shows each site.";
      case NO_PROMOTABLE_STANDBY ->
          "Repair or reclone a candidate until it replicates from the active site.";
      case UPDATE_RUNNING, PLANNED_FAILOVER ->
          "Let it finish, and plan again from the site that is then active.";
      case UPDATE_STALLED -> "Repair the pod that is not Ready; the update then goes on by itself.";
      case BOOTSTRAPPING, RESTORE_RUNNING -> "Let it finish before you apply the change.";
      case FAILOVER_HOLD ->
          "Check every site, and then run kubectl bloodraven ack-planned-failover-hold.";
      case OPERATOR_ROLLOUT ->
          "Wait for the group's turn, or annotate it with"
              + " bloodraven.shipstream.io/rollout-admit=true.";
      case DEPLOYMENT_LEASE -> "Wait until the deployment releases the Lease or stops renewing it.";
      case TARGET_NOT_PROMOTABLE -> "Name another site, or repair this one first.";
      case COOLDOWN -> "Ask again after the time that the plan gives.";
      case SITE_DOWN -> "Bring that site back before you ask for the failover.";
    };
  }

  private static String reason(Condition.Id id) {
    return switch (id) {
      case COMMUNICATION ->
          "The evidence says that the notice was sent, to at least one recipient.";
      case PREFLIGHT ->
          "The group has no reject and no unsuppressed defect, and no check was skipped.";
      case HEALTH ->
          "One site is writable, every follower is sound and within the lag limit, and no blocker,"
              + " request or cooldown is pending.";
      case BACKUP ->
          "A backup of this group is off the cluster, verified, and no older than"
              + " --max-backup-age.";
      case ETCD_SNAPSHOT ->
          "The evidence gives a verified etcd snapshot off the cluster, no older than"
              + " --max-snapshot-age, or why none applies.";
      case ROLLBACK -> "The evidence says that the way back from this change was tested.";
      case CAPACITY ->
          "The scheduler will place every evicted pod and every restarted site, in whatever order"
              + " it takes them.";
      case DRAIN_REHEARSAL ->
          "The evidence says that draining the active site's nodes was rehearsed.";
    };
  }

  private static String reason(ChangeClass changeClass) {
    return switch (changeClass) {
      case IN_PLACE -> "The change disturbs nothing: no pod restarts and no address moves.";
      case REPLACEMENT ->
          "An address is replaced, so clients that use the old one lose the database.";
      case DRAINING ->
          "Something that serves stops. Most often sites restart, and the primary moves.";
      case DESTRUCTIVE ->
          "Data is gone afterwards, or brprep does not know the field and cannot say that it is"
              + " not.";
    };
  }

  private static String remedy(ChangeClass changeClass) {
    return switch (changeClass) {
      case IN_PLACE -> "None is needed, but a dormant edit takes effect only at the next restart.";
      case REPLACEMENT ->
          "Move clients and firewall rules to the new address along with the change.";
      case DRAINING ->
          "Read the plan, and apply it in a change window; --gate says whether that may open.";
      case DESTRUCTIVE ->
          "Take and verify a backup first, and have a second person read the change.";
    };
  }

  static Explanation of(Ending.Outcome outcome) {
    String reason =
        switch (outcome) {
          case FINISHED ->
              "Every step was seen done, and the group is at rest on the planned site.";
          case UNVERIFIED ->
              "All that can be seen is done, but some part of the change has no witness that brprep"
                  + " may read, or a follower was passed over.";
          case INTERRUPTED ->
              "The watch was stopped before the change had ended. The change goes on.";
          case TIMED_OUT -> "The change had not ended when --timeout passed. It may still go on.";
          case STALLED ->
              "The operator has stopped on a pod that is not Ready, or a long operation has"
                  + " failed.";
          case DEVIATED ->
              "Something happened that the plan does not have, such as an emergency failover.";
        };
    String remedy =
        switch (outcome) {
          case FINISHED -> "Nothing is left to do; -o markdown writes the close-out.";
          case UNVERIFIED -> "Check by hand what the detail names, or get the right that it lacks.";
          case INTERRUPTED, TIMED_OUT ->
              "See what it was waiting for, and watch again with --plan.";
          case STALLED -> "Repair what the detail names, and watch again with --plan.";
          case DEVIATED -> "Check each site with kubectl bloodraven status, and plan again.";
        };
    return new Explanation(Words.id(outcome), "outcome", reason, remedy);
  }
}
