package io.brprep.internal.bloodraven.rollout;

import io.brprep.internal.bloodraven.group.PrimaryFault;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * All that decides what the operator does next.
 *
 * @param sites in the order of the new spec, which is the order in which they restart
 * @param primary where writes go
 * @param waitingFor the holds and the cooldown that have not cleared yet
 * @param pending the operations that come before any drift, in order
 */
public record GroupState(
    List<SiteState> sites, Primary primary, List<Blocker> waitingFor, List<Operation> pending) {

  /** Where writes go. */
  public sealed interface Primary {
    /** One site is writable. It may have taken over from another in the update that is running. */
    record At(String site, Optional<String> handedOverBy) implements Primary {}

    /** A drain has taken it down, and the operator may fail over. */
    record Lost(String site) implements Primary {}

    /** There is none to start from. */
    record Faulty(PrimaryFault fault) implements Primary {}

    /** It has gone down, and nobody can say which site is writable afterwards. */
    record Unsettled() implements Primary {}
  }

  public Optional<String> active() {
    return primary instanceof Primary.At at ? Optional.of(at.site()) : Optional.empty();
  }

  public Optional<SiteState> site(String name) {
    return sites.stream().filter(site -> site.name().equals(name)).findFirst();
  }

  Stream<SiteState> sitesBeside(String name) {
    return sites.stream().filter(site -> !site.name().equals(name));
  }

  /** The holds, without the cooldown, which never blocks an update. */
  public List<Blocker> holds() {
    return waitingFor.stream().filter(each -> !(each instanceof Blocker.Cooldown)).toList();
  }

  public Optional<Blocker.Cooldown> cooldown() {
    return waitingFor.stream()
        .filter(Blocker.Cooldown.class::isInstance)
        .map(Blocker.Cooldown.class::cast)
        .findFirst();
  }

  GroupState with(Primary next) {
    return new GroupState(sites, next, waitingFor, pending);
  }

  GroupState with(String name, UnaryOperator<SiteState> edit) {
    return new GroupState(
        sites.stream().map(site -> site.name().equals(name) ? edit.apply(site) : site).toList(),
        primary,
        waitingFor,
        pending);
  }

  GroupState clearedOf(List<Blocker> cleared) {
    return new GroupState(
        sites,
        primary,
        waitingFor.stream().filter(each -> !cleared.contains(each)).toList(),
        pending);
  }

  GroupState withoutFirstPending() {
    return new GroupState(sites, primary, waitingFor, pending.subList(1, pending.size()));
  }
}
