package io.brprep.internal.bloodraven.rollout;

import com.google.common.base.CaseFormat;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.bloodraven.group.SiteStatus;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** The operator's documented alerts that a plan can fire. */
public enum Alert {
  FAILOVER_OCCURRED(
      "fires for 5m after the promotion; leave it on, since it has no group label and"
          + " muting it would hide real failovers"),
  NO_WRITABLE_SITE("fires once writes have stopped for 30s"),
  REPLICATION_DOWN("fires for a site that is left on a primary which is down for 1m"),
  KEYRING_NOT_SEALED("fires if a keyring takes over 15m to be sealed");

  /** How long no site may be writable before its alert fires. */
  private static final long WRITELESS_SECONDS = 30;

  private final String when;

  Alert(String when) {
    this.when = when;
  }

  /** Its name in the alerting rules. */
  public String ruleName() {
    return "Bloodraven" + CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.UPPER_CAMEL, name());
  }

  String clause() {
    return "the alert " + ruleName() + " " + when;
  }

  /** Those that follow from a course and its effects, in order. */
  static List<Alert> firedBy(Group stored, GroupState start, Course course, List<Effect> effects) {
    Set<Alert> alerts = EnumSet.noneOf(Alert.class);
    boolean outage = effects.stream().anyMatch(Effect.Outage.class::isInstance);
    if (effects.stream().anyMatch(Effect.Emergency.class::isInstance)) {
      alerts.add(FAILOVER_OCCURRED);
    }
    if (outage || effects.contains(Effect.Plain.WRITES_STOP_FOR_RESTART)) {
      alerts.add(NO_WRITABLE_SITE);
    }
    if (outage && hasFollowerLeft(course.end(), start.active().orElseThrow())) {
      alerts.add(REPLICATION_DOWN);
    }
    for (Move.Promote promotion : course.promotions()) {
      if (promotion.handoff() == Move.Handoff.UPDATE) {
        alerts.add(FAILOVER_OCCURRED);
        // The other followers are repointed only once the former primary is back.
        if (start.active().filter(former -> hasFollowerLeft(course.end(), former)).isPresent()) {
          alerts.add(REPLICATION_DOWN);
        }
      } else if (promotion.handoff() == Move.Handoff.PLANNED
          && isFarBehind(stored, promotion.site())) {
        alerts.add(NO_WRITABLE_SITE);
      }
    }
    if (effects.contains(Effect.Plain.SECOND_ROLLOUT)) {
      alerts.add(KEYRING_NOT_SEALED);
    }
    return List.copyOf(alerts);
  }

  /** Whether a candidate or DR site is up and still follows this primary. Readers fire no alert. */
  private static boolean hasFollowerLeft(GroupState state, String primary) {
    return state
        .sitesBeside(primary)
        .anyMatch(
            site -> site.role() != Site.Role.READER && site.state() == SiteStatus.State.READ_ONLY);
  }

  private static boolean isFarBehind(Group stored, String site) {
    return stored
        .status()
        .flatMap(status -> status.site(site))
        .flatMap(SiteStatus::lagSeconds)
        .filter(lag -> lag > WRITELESS_SECONDS)
        .isPresent();
  }
}
