package io.brprep.internal.bloodraven.rollout;

import static java.util.stream.Collectors.toCollection;

import com.google.common.collect.Sets;
import io.brprep.internal.bloodraven.change.Cost;
import io.brprep.internal.bloodraven.group.Annotation;
import io.brprep.internal.bloodraven.group.FailoverRun;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.bloodraven.group.Status;
import io.brprep.internal.core.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds where the operator may do something else than its model says. */
final class Doubts {
  private Doubts() {}

  /** What the file brings that brprep does not understand, whether anything restarts or not. */
  static List<Doubt> aboutChange(Situation situation) {
    Group stored = situation.stored();
    List<Doubt> doubts = new ArrayList<>();
    List<String> unknown =
        situation.change().stream()
            .flatMap(change -> change.with(Cost.Effect.UNKNOWN).stream())
            .map(field -> field.path().toString())
            .toList();
    doubts.addAll(situation.operation().doubts(stored));
    if (!unknown.isEmpty()) {
      doubts.add(Doubt.Kind.UNKNOWN_EDIT.of(Words.few(unknown)));
    }
    otherAnnotations(situation.proposal(), stored)
        .forEach(name -> doubts.add(Doubt.Kind.UNKNOWN_REQUEST.of(name)));
    if (stored.status().isEmpty()) {
      demotedFollowers(situation.proposal(), stored)
          .forEach(site -> doubts.add(Doubt.Kind.ASSUMED_FOLLOWER.of(site)));
    }
    return doubts;
  }

  private static Stream<String> demotedFollowers(Group proposal, Group stored) {
    return stored.sites().stream()
        .filter(Site::isCandidate)
        .map(Site::name)
        .filter(name -> !stored.activeSite().equals(Optional.of(name)))
        .filter(
            name ->
                proposal
                    .site(name)
                    .filter(site -> !site.isCandidate() && site.role() != Site.Role.UNKNOWN)
                    .isPresent());
  }

  /** The operator's annotations that the file adds or changes, and that its model leaves out. */
  private static Stream<String> otherAnnotations(Group proposal, Group stored) {
    Set<String> modelled =
        Stream.concat(Annotation.REQUESTS.stream(), Annotation.RECORDS.stream())
            .map(Annotation::key)
            .collect(toCollection(HashSet::new));
    if (stored.security().encryptedAtRest().isEmpty()) {
      // Beside the edit that turns encryption on, the consent to it is already counted.
      modelled.add(Annotation.ENCRYPTION_ADOPT.key());
    }
    return Sets.difference(
            proposal.metadata().annotations().entrySet(),
            stored.metadata().annotations().entrySet())
        .stream()
        .map(Map.Entry::getKey)
        .filter(key -> key.startsWith(Annotation.PREFIX) && !modelled.contains(key))
        .map(key -> key.substring(Annotation.PREFIX.length()));
  }

  static List<Doubt> aboutCourse(Situation situation, GroupState start, Course course) {
    Group stored = situation.stored();
    List<Doubt> doubts = new ArrayList<>();
    situation.proposal().sites().stream()
        .filter(site -> site.role() == Site.Role.UNKNOWN)
        .forEach(site -> doubts.add(Doubt.Kind.UNKNOWN_ROLE.of(site.name())));
    boolean drifts = !situation.drifted().isEmpty();
    boolean ordered = drifts && situation.proposal().strategy().isOrdered();
    if (ordered
        || start.pending().stream().anyMatch(operation -> operation.asFailover().isPresent())) {
      situation
          .leases()
          .use(known -> {}, gap -> doubts.add(new Doubt.Unread(Doubt.Topic.DEPLOYMENT_LEASE, gap)));
    }
    if (ordered
        && stored.activeSite().isPresent()
        && new RefusedWorkloads(stored).isUnattributed()) {
      doubts.add(Doubt.Kind.UNATTRIBUTED_WORKLOAD.of(""));
    }
    boolean handsOff = ordered && start.active().filter(situation.drifted()::contains).isPresent();
    if (handsOff && !situation.cluster().isOffline()) {
      situation
          .opaqueDsnSecret()
          .ifPresent(name -> doubts.add(Doubt.Kind.UNKNOWN_REPLICATION_USER.of(name)));
    }
    if (!start.pending().isEmpty()) {
      situation
          .cooldownEnd()
          .use(known -> {}, gap -> doubts.add(new Doubt.Unread(Doubt.Topic.PLAN, gap)));
    }
    if (start.pending().size() + (drifts ? 1 : 0) > 1) {
      doubts.add(Doubt.Kind.RACE.of(""));
    }
    if (Annotation.PLANNED_FAILOVER.on(stored).isPresent()
        || stored
            .status()
            .flatMap(Status::plannedFailover)
            .filter(FailoverRun::isPending)
            .isPresent()) {
      doubts.add(Doubt.Kind.PENDING_FAILOVER.of(""));
    }
    stored.staleStatus().ifPresent(gap -> doubts.add(new Doubt.Unread(Doubt.Topic.PLAN, gap)));
    course.promotions().stream()
        .filter(promotion -> promotion.handoff() == Move.Handoff.UPDATE)
        .flatMap(promotion -> rival(situation, promotion.site()).stream())
        .forEach(doubts::add);
    return doubts;
  }

  /** A failover to the active site is no change only if that site has the role, and keeps it. */
  static Optional<Doubt> aboutStaying(String site, Group stored, GroupState start) {
    if (stored.status().isEmpty() && start.waitingFor().isEmpty()) {
      return Optional.of(Doubt.Kind.ASSUMED_PRIMARY.of(site));
    }
    boolean settled =
        start.active().isPresent()
            && !stored.hasOpenFailover()
            && start.waitingFor().stream()
                .noneMatch(
                    hold ->
                        hold instanceof Blocker.NoPrimary || hold.is(Blocker.Kind.UPDATE_RUNNING));
    return settled ? Optional.empty() : Optional.of(Doubt.Kind.UNSETTLED_PRIMARY.of(site));
  }

  private static Optional<Doubt> rival(Situation situation, String successor) {
    return situation.proposal().sites().stream()
        .takeWhile(site -> !site.name().equals(successor))
        .filter(site -> site.isCandidate() && situation.stored().site(site.name()).isEmpty())
        .findFirst()
        .map(added -> new Doubt.Rival(added.name(), successor));
  }
}
