package io.brprep.internal.bloodraven.rollout;

import io.brprep.internal.bloodraven.group.PrimaryFault;
import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.bloodraven.group.SiteFault;
import io.brprep.internal.bloodraven.group.SiteStatus;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What follows when a drain or the loss of a zone takes sites down. Neither causes a handoff. */
public final class EmergencyFailovers {
  private EmergencyFailovers() {}

  /** The sites go together. The primary comes last here, since none of them can succeed it. */
  static String nextDown(GroupState state, Set<String> sites) {
    return sites.stream()
        .min(
            Comparator.comparing((String name) -> state.active().equals(Optional.of(name)))
                .thenComparing(Comparator.naturalOrder()))
        .orElseThrow();
  }

  static Move nextEviction(GroupState state, Set<String> sites) {
    String site = nextDown(state, sites);
    return new Move.Restart(
        site,
        state.active().equals(Optional.of(site))
            ? Move.Part.DRAINED_PRIMARY
            : Move.Part.DRAINED_FOLLOWER);
  }

  static GroupState afterEviction(GroupState state, String site) {

    GroupState after = state.with(site, each -> each.in(SiteStatus.State.UNREACHABLE));
    List<Operation> pending = new ArrayList<>(after.withoutFirstPending().pending());
    state.pending().get(0).restAfter(site).ifPresent(rest -> pending.add(0, rest));
    boolean failsOver = state.active().equals(Optional.of(site)) && !heirs(after, site).isEmpty();
    return new GroupState(
        after.sites(),
        failsOver ? new GroupState.Primary.Lost(site) : after.primary(),
        after.waitingFor(),
        pending);
  }

  /** A lost primary does not return, so without an heir no site is active afterwards. */
  static GroupState afterLoss(GroupState state, String site) {
    GroupState after = afterEviction(state, site);
    return after.active().equals(Optional.of(site))
        ? after.with(new GroupState.Primary.Faulty(PrimaryFault.Kind.NOT_WRITABLE.of(site)))
        : after;
  }

  /** Whether the primary stays up, and loses the last site that could have taken over from it. */
  static boolean takesLastStandby(GroupState start, Course course) {
    Optional<String> active = start.active();
    return active.isPresent()
        && !course.has(Move.Part.DRAINED_PRIMARY)
        && !candidates(start, active.get()).isEmpty()
        && candidates(course.end(), active.get()).isEmpty();
  }

  /** What keeps automatic failover off. A running update does not: it gives up in about 10s. */
  static List<Blocker> suppressors(GroupState state) {
    return state.waitingFor().stream()
        .filter(
            each ->
                each instanceof Blocker.Cooldown
                    || each.is(Blocker.Kind.OPERATOR_DOWN)
                    || each.is(Blocker.Kind.FAILOVER_HELD)
                    || each.is(Blocker.Kind.FAILOVER_RUNNING)
                    || each.is(Blocker.Kind.RESTORE_RUNNING)
                    || each.is(Blocker.Kind.BOOTSTRAPPING))
        .toList();
  }

  /**
   * The sites that could take over. The one with the most transactions wins, which no status tells
   * in advance.
   */
  public static List<String> heirs(GroupState state, String lost) {
    return suppressors(state).isEmpty() ? candidates(state, lost) : List.of();
  }

  /** Those that take over if the primary is still down when a cooldown, the only obstacle, ends. */
  static List<String> heirsAfterCooldown(GroupState state, String lost) {
    return suppressors(state).stream().allMatch(Blocker.Cooldown.class::isInstance)
        ? candidates(state, lost)
        : List.of();
  }

  /**
   * The sites that could take over if automatic failover were on: divergent ones only if no other
   * can.
   */
  public static List<String> candidates(GroupState state, String lost) {
    List<SiteState> up =
        state
            .sitesBeside(lost)
            .filter(
                site ->
                    site.role() == Site.Role.CANDIDATE
                        && site.state() == SiteStatus.State.READ_ONLY)
            .toList();
    List<String> clean =
        up.stream().filter(site -> site.barred().isEmpty()).map(SiteState::name).toList();
    List<String> known =
        clean.isEmpty()
            ? up.stream().filter(EmergencyFailovers::hasDiverged).map(SiteState::name).toList()
            : clean;
    // A site whose state the status does not give may be up too, and have more transactions.
    Stream<String> unseen =
        state
            .sitesBeside(lost)
            .filter(
                site ->
                    site.role() == Site.Role.CANDIDATE && site.state() == SiteStatus.State.UNKNOWN)
            .map(SiteState::name);
    return known.isEmpty() ? known : Stream.concat(known.stream(), unseen).toList();
  }

  static boolean haveAllDiverged(GroupState state, List<String> sites) {
    return sites.stream()
        .allMatch(name -> state.site(name).filter(EmergencyFailovers::hasDiverged).isPresent());
  }

  private static boolean hasDiverged(SiteState site) {
    return site.barred().filter(bar -> bar.kind() == SiteFault.Kind.DIVERGENT).isPresent();
  }
}
