package io.brprep.internal.bloodraven.rollout;

import io.brprep.internal.bloodraven.eviction.Evictions;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Image;
import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.bloodraven.group.SiteFault;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.mysql.MysqlVersion;
import io.brprep.internal.mysql.VersionMove;
import java.util.List;
import java.util.Optional;

/**
 * What the operator will do about something that restarts or promotes a site.
 *
 * @param goal the first of the operations that the steps serve
 * @param causes the fields that make sites drift
 * @param images the old and the new image, if they differ
 * @param observed whether the active site comes from a status, rather than declaration order
 * @param activeSiteAfter empty if nobody can say
 * @param skipped the drifted sites that the operator passes over
 * @param refusals those of the blockers for which it turns a request down
 */
public record Plan(
    Operation goal,
    Group.Strategy strategy,
    List<FieldPath> causes,
    Optional<ImageMove> images,
    Optional<String> activeSite,
    boolean observed,
    List<Member> sitesBefore,
    List<Member> sitesAfter,
    List<Move.Step> steps,
    Optional<String> activeSiteAfter,
    List<SiteFault> skipped,
    List<Blocker> blockers,
    List<Blocker> refusals,
    List<Effect> effects,
    List<Alert> alerts,
    Optional<Evictions> evictions) {

  /** An image change. */
  public record ImageMove(Image from, Image to) {
    public boolean isDowngrade() {
      Optional<MysqlVersion> before = from.version();
      Optional<MysqlVersion> after = to.version();
      if (before.isEmpty() || after.isEmpty() || !before.get().sameSeries(after.get())) {
        return from.moveTo(to) == VersionMove.DOWNGRADE;
      }
      // A tag without a patch number stands for the newest one.
      return after.get().patch().orElse(Integer.MAX_VALUE) < before.get().patch().orElse(0);
    }
  }

  /** A site and its role. */
  public record Member(String name, Site.Role role) {}

  /** The site that is promoted last, if one is. */
  public Optional<String> successor() {
    return steps.stream().filter(Move.Step::isPromotion).map(Move.Step::site).reduce((a, b) -> b);
  }

  /** The names of the alerts that it fires. */
  public List<String> alertNames() {
    return alerts.stream().map(Alert::ruleName).toList();
  }

  public List<String> restarted() {
    return Move.Step.restartedBy(steps);
  }

  /** Whether the active site stops serving, by a handoff or by a restart under it. */
  public boolean interruptsPrimary() {
    return successor().isPresent() || activeSite.filter(restarted()::contains).isPresent();
  }

  public <E extends Effect> Optional<E> effect(Class<E> kind) {
    return effects.stream().filter(kind::isInstance).map(kind::cast).findFirst();
  }
}
