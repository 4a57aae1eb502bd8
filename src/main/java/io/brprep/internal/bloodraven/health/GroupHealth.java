package io.brprep.internal.bloodraven.health;

import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.core.Gap;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * The one judgement of a stored group, which the findings, the gate and a watch share. A group is
 * at rest when each of these has been read and recognised as good:
 *
 * <ol>
 *   <li>The operator runs, and has seen the stored spec ({@link OperatorHealth}).
 *   <li>One site is writable ({@link PrimaryHealth}), and DNS names it ({@link DnsHealth}).
 *   <li>Every site answers ({@link Reachability}); each follower is sound, and none is barred
 *       ({@link FollowerHealth}).
 *   <li>Every keyring is sealed ({@link KeyringHealth}).
 *   <li>No work is pending, running or failed: {@link UpdateHealth}, {@link FailoverHealth}, {@link
 *       RestoreHealth} and {@link VolumeHealth}.
 *   <li>Every site has a pod that runs the stored spec ({@link PodHealth}).
 *   <li>The operator's conditions agree, in words that brprep knows ({@link ConditionHealth}).
 * </ol>
 *
 * @param reasons what is known to be wrong or under way
 * @param unconfirmed what could not be ruled out
 */
public record GroupHealth(List<Reason> reasons, List<Unconfirmed> unconfirmed) {
  private static final Gap NO_STATUS =
      new Gap(Gap.Cause.NOT_GIVEN, "status.sites", "the group has no status to read");

  /** The conditions come last, since they add only what no other reason explains. */
  private static final List<Consumer<Examination>> ASPECTS =
      List.of(
          OperatorHealth::examineSpecSeen,
          PrimaryHealth::examine,
          Reachability::examine,
          FollowerHealth::examine,
          DnsHealth::examine,
          KeyringHealth::examine,
          UpdateHealth::examine,
          FailoverHealth::examine,
          RestoreHealth::examine,
          VolumeHealth::examine,
          PodHealth::examine,
          ConditionHealth::examine);

  /**
   * A reason that may hold, for all that brprep could see.
   *
   * @param sites those that it would be about, if it is about any
   */
  public record Unconfirmed(Reason.Kind kind, List<String> sites, Gap gap) {}

  public static GroupHealth of(Group stored, HealthSource source, Instant now) {
    var found = new Reasons();
    OperatorHealth.examineLiveness(source, found);
    if (stored.metadata().deleting()) {
      found.add(new Symptom(Reason.Kind.GROUP_DELETING, List.of(), "the group is being deleted"));
    }
    Group group = OperatorHealth.withoutOutdatedRollout(stored, source);
    if (group.status().filter(status -> status.tellsHealth(group)).isEmpty()) {
      found.cannotRuleOut(Reason.Kind.PRIMARY_FAULT, NO_STATUS);
    }
    if (group.status().isPresent()) {
      var examination = new Examination(group, group.status().get(), source, now, found);
      ASPECTS.forEach(aspect -> aspect.accept(examination));
    }
    return found.health();
  }

  public boolean isAtRest() {
    return reasons.isEmpty() && unconfirmed.isEmpty();
  }

  public List<Reason> of(Reason.Kind... kinds) {
    return reasons.stream().filter(reason -> List.of(kinds).contains(reason.kind())).toList();
  }

  /** The judgement of someone who has other grounds to excuse these kinds of reason. */
  public GroupHealth without(Reason.Kind... kinds) {
    List<Reason.Kind> excused = List.of(kinds);
    return new GroupHealth(
        reasons.stream().filter(reason -> !excused.contains(reason.kind())).toList(),
        unconfirmed.stream().filter(doubt -> !excused.contains(doubt.kind())).toList());
  }

  /** The judgement without what is about these sites alone. */
  public GroupHealth apartFrom(Set<String> sites) {
    Predicate<List<String>> counts = about -> about.isEmpty() || !sites.containsAll(about);
    return new GroupHealth(
        reasons.stream().filter(reason -> counts.test(reason.sites())).toList(),
        unconfirmed.stream().filter(doubt -> counts.test(doubt.sites())).toList());
  }
}
