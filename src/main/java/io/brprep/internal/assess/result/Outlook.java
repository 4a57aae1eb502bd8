package io.brprep.internal.assess.result;

import io.brprep.internal.bloodraven.eviction.Evictions;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Image;
import io.brprep.internal.bloodraven.group.SiteStatus;
import io.brprep.internal.bloodraven.health.CertificateRenewal;
import io.brprep.internal.bloodraven.health.RunningPods;
import io.brprep.internal.bloodraven.rollout.Plan;
import io.brprep.internal.bloodraven.rollout.Rollout;
import io.brprep.internal.bloodraven.rollout.Situation;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * A group before and after, in a few values. Unlike a plan, it exists even if nothing restarts.
 *
 * @param images those that the pods run or, if none was read, the stored one
 * @param newImage present if it differs
 * @param assumed whether the active site is only the first candidate, for want of a status
 * @param activeSiteAfter empty if nobody can say
 * @param lagSeconds the worst that the status gives for a follower
 * @param evictedPods empty if it is not known
 * @param inDoubt whether other sites could restart or be promoted than is predicted
 * @param renewal when cert-manager next restarts the sites, if it keeps the TLS Secret
 */
public record Outlook(
    List<Image> images,
    Optional<Image> newImage,
    Optional<String> activeSite,
    boolean assumed,
    Optional<String> activeSiteAfter,
    boolean interruptsPrimary,
    Optional<Long> lagSeconds,
    Optional<Integer> evictedPods,
    boolean inDoubt,
    Optional<CertificateRenewal> renewal) {
  private static final Outlook OF_CREATE =
      new Outlook(
          List.of(),
          Optional.empty(),
          Optional.empty(),
          false,
          Optional.empty(),
          false,
          Optional.empty(),
          Optional.empty(),
          false,
          Optional.empty());

  /** A create has no rollout. */
  public static Outlook of(Optional<Rollout> rollout) {
    return rollout.map(Outlook::of).orElse(OF_CREATE);
  }

  private static Outlook of(Rollout rollout) {
    Group stored = rollout.situation().stored();
    boolean hasStatus = stored.status().isPresent();
    // A live group with no status has not started, so there is no active site to assume.
    Optional<String> active =
        hasStatus || rollout.situation().cluster().isOffline()
            ? stored.activeSite()
            : Optional.empty();
    boolean deleted = rollout.situation().operation().deletesGroup();
    return new Outlook(
        images(rollout.situation()),
        rollout.situation().imageMove().map(Plan.ImageMove::to),
        active,
        active.isPresent() && !hasStatus,
        deleted || active.isEmpty() ? Optional.empty() : activeAfter(rollout),
        deleted
            || rollout.disruption().fencesPrimary()
            || rollout.plan().filter(Plan::interruptsPrimary).isPresent(),
        worstLag(stored),
        evictedPods(rollout),
        !rollout.isPredicted(),
        CertificateRenewal.of(stored, rollout.situation().cluster())
            .fold(renewal -> renewal, gap -> Optional.empty()));
  }

  private static List<Image> images(Situation situation) {
    List<Image> running = situation.pods().fold(RunningPods::images, gap -> List.of());
    return running.isEmpty() ? situation.runningImages() : running;
  }

  private static Optional<String> activeAfter(Rollout rollout) {
    if (rollout.plan().isPresent()) {
      return rollout.plan().get().activeSiteAfter();
    }
    return rollout.isPredicted() ? rollout.start().active() : Optional.empty();
  }

  private static Optional<Long> worstLag(Group group) {
    return group.status().stream()
        .flatMap(status -> status.sites().stream())
        .filter(site -> !group.activeSite().equals(Optional.of(site.name())))
        .map(SiteStatus::lagSeconds)
        .flatMap(Optional::stream)
        .max(Comparator.naturalOrder());
  }

  private static Optional<Integer> evictedPods(Rollout rollout) {
    Optional<Evictions> evictions = rollout.plan().flatMap(Plan::evictions);
    if (evictions.isPresent()) {
      return Optional.of(evictions.get().pods().size());
    }
    boolean mayEvict =
        !rollout.isPredicted()
            || rollout.disruption().fencesPrimary()
            || rollout.disruption().demoted().isPresent()
            || rollout.disruption().emptiesNodes()
            || rollout.displacement().taintsNodes();
    return mayEvict ? Optional.empty() : Optional.of(0);
  }
}
