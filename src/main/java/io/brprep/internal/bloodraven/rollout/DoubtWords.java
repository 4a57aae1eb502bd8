package io.brprep.internal.bloodraven.rollout;

import io.brprep.internal.core.Gap;

/** Says what a doubt leaves unknown, and why. */
final class DoubtWords {
  private DoubtWords() {}

  static Gap gap(Doubt.Rival rival) {
    return failed(
        "site " + rival.added(),
        "the new site is promoted instead of %1$s if it has cloned by then; list it after %1$s to be sure"
            .formatted(rival.successor()));
  }

  static Gap gap(Doubt.OfSteps doubt) {
    String subject = doubt.subject();
    return switch (doubt.kind()) {
      case UNKNOWN_EDIT ->
          new Gap(Gap.Cause.UNTELLING, subject, "whether the edit restarts a site is not known");
      case UNKNOWN_STRATEGY ->
          failed(subject, "sites restart, but brprep does not know the update strategy");
      case UNKNOWN_ROLE ->
          failed(
              "site " + subject,
              "brprep does not know the role, and assumes that it is never promoted");
      case UNKNOWN_REQUEST ->
          failed(
              subject,
              "the file adds an annotation that asks the operator for work, which brprep does not"
                  + " predict");
      case TOO_MANY_SITES ->
          failed(subject, "brprep makes no plan for more than " + Rollout.MOST_SITES + " sites");
      case UNATTRIBUTED_WORKLOAD ->
          failed(
              "WorkloadSelectorMismatch",
              "the operator refuses to update a workload, and the status names no site's");
      case NO_IMAGE -> failed(subject, "there is no image to move from");
      case UNKNOWN_REPLICATION_USER ->
          failed(
              "secret " + subject,
              "the handoff needs MYSQL_REPLICATION_USER, and the input does not show whether the"
                  + " Secret will have it; the plan goes by the stored one");
      case MALFORMED_STATUS ->
          failed(subject, "the active site is assumed, because this is not an object");
      case PENDING_FAILOVER ->
          failed(
              "planned-failover",
              "a failover has been asked for and may move the active site first; plan again after"
                  + " it");
      case UNSETTLED_PRIMARY ->
          failed(
              "site " + subject,
              "the site is not known to be the only writable one, or an update or a failover may"
                  + " take the role from it; plan again once the group is at rest");
      case ASSUMED_PRIMARY ->
          failed(
              "site " + subject,
              "the site is only assumed to be active, and if another is, the primary moves; pass"
                  + " --live, or a file with its status");
      case ASSUMED_FOLLOWER ->
          failed(
              "site " + subject,
              "the site stops being a candidate, so the operator fences it if it is really the"
                  + " active one; pass --live, or a stored group with its status");
      case ASSUMED_STANDBY ->
          failed(
              "site " + subject,
              "the site is only assumed to be a standby, and if it is the active one, its loss"
                  + " forces an emergency failover; pass --live, or a file with its status");
      case RACE ->
          failed(
              "requests",
              "several operations begin together, and their order is assumed; make them one at a"
                  + " time");
    };
  }

  private static Gap failed(String what, String why) {
    return new Gap(Gap.Cause.FAILED, what, why);
  }
}
