package io.brprep.internal.bloodraven.rollout;

import io.brprep.internal.bloodraven.change.Change;
import io.brprep.internal.bloodraven.change.ChangeClass;
import io.brprep.internal.bloodraven.change.Cost;
import io.brprep.internal.bloodraven.eviction.Disruption;
import io.brprep.internal.bloodraven.group.Annotation;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Image;
import io.brprep.internal.bloodraven.release.OperatorVersion;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.mysql.VersionMove;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** How an operation is undone, or that only a restore leads back. */
public sealed interface Rollback {
  /** Putting the old values back does not undo these fields. */
  record Restore(Reason reason, List<FieldPath> fields) implements Rollback {}

  /** Why only a restore leads back. */
  enum Reason {
    DATA_GONE,
    NOT_KNOWN,
    MUST_STAY,
    GROUP_DELETED
  }

  /**
   * The previous values are applied again.
   *
   * @param image the old image, if nothing else changes
   * @param secrets whether the contents of Secrets are among the values
   * @param restarts whether that is a rollout too
   * @param kept the fields that must stay as applied
   * @param versions what the way back means to MySQL
   * @param movingImage the old image, if it changes and its tag may by then name another build
   * @param harms what makes the way back a destructive change itself
   */
  record Revert(
      Optional<Image> image,
      boolean spec,
      boolean secrets,
      boolean restarts,
      List<FieldPath> kept,
      VersionMove versions,
      Optional<Image> movingImage,
      List<Harm> harms)
      implements Rollback {}

  /** What applying the previous spec destroys. */
  enum Harm {
    REMOVES_SITE,
    DELETES_CACHE,
    ARMS_RESTORE
  }

  /** A planned failover leads back to this site, after the node is uncordoned if it was drained. */
  record FailBack(Optional<String> site, Set<String> drainedNodes) implements Rollback {}

  /** The earlier release of the operator, if it is known, is installed again. */
  record OperatorBack(Optional<OperatorVersion> release) implements Rollback {}

  /** Nothing brings a lost zone back. */
  record ZoneRebuilt(String zone) implements Rollback {}

  /** Nothing needs undoing, or can be undone: the group ends as it began. */
  record None() implements Rollback {}

  static Rollback of(Rollout rollout) {
    Situation situation = rollout.situation();
    if (situation.operation().deletesGroup()) {
      return new Restore(Reason.GROUP_DELETED, List.of());
    }
    if (situation.operation().rollback().isPresent()) {
      return situation.operation().rollback().get();
    }
    List<Change.Field> edits =
        situation.change().stream()
            .flatMap(change -> change.fields().stream())
            .filter(field -> field.cost().effect() != Cost.Effect.OPERATION)
            .toList();
    if (!edits.isEmpty()) {
      return ofEdits(situation, edits);
    }
    Disruption disruption = rollout.disruption();
    return disruption.demoted().isEmpty() && disruption.drainedNodes().isEmpty()
        ? new None()
        : new FailBack(disruption.demoted(), disruption.drainedNodes());
  }

  private static Rollback ofEdits(Situation situation, List<Change.Field> edits) {
    Group stored = situation.stored();
    Group proposal = situation.proposal();
    List<FieldPath> lost =
        paths(
            edits,
            cost ->
                cost.changeClass() == ChangeClass.DESTRUCTIVE
                    && !cost.revertible()
                    && cost.effect() != Cost.Effect.UNKNOWN);
    if (!lost.isEmpty()) {
      return new Restore(Reason.DATA_GONE, lost);
    }
    List<FieldPath> unknown = paths(edits, cost -> cost.effect() == Cost.Effect.UNKNOWN);
    if (!unknown.isEmpty()) {
      return new Restore(Reason.NOT_KNOWN, unknown);
    }
    List<FieldPath> oneWay = paths(edits, cost -> !cost.revertible());
    if (oneWay.size() == edits.size()) {
      return new Restore(Reason.MUST_STAY, oneWay);
    }
    // The way back is a move too, and MySQL must allow that one.
    Optional<Plan.ImageMove> move = situation.imageMove();
    Optional<Image> oldImage = move.map(Plan.ImageMove::from).or(stored::image);
    Optional<VersionMove> versions =
        oldImage.equals(proposal.image())
            ? Optional.of(VersionMove.WITHIN_SERIES)
            : move.map(each -> each.to().moveTo(each.from()));
    boolean imageAlone = edits.size() == 1 && edits.get(0).path().equals(Group.IMAGE);
    return new Revert(
        imageAlone ? oldImage : Optional.empty(),
        edits.stream().anyMatch(Change.Field::isInSpec),
        edits.stream()
            .anyMatch(
                edit -> !edit.isInSpec() && !edit.path().equals(Annotation.STORAGE_RESTART.path())),
        !paths(edits, cost -> cost.revertible() && cost.effect() == Cost.Effect.RESTARTS).isEmpty(),
        oneWay,
        versions.orElse(VersionMove.UNDECIDABLE),
        oldImage.filter(old -> old.mayMove() && !oldImage.equals(proposal.image())),
        harms(stored, proposal, oneWay));
  }

  private static List<Harm> harms(Group stored, Group proposal, List<FieldPath> kept) {
    List<Harm> harms = new ArrayList<>();
    if (proposal.sites().stream()
        .anyMatch(site -> stored.site(site.name()).isEmpty() && !kept.contains(site.path()))) {
      harms.add(Harm.REMOVES_SITE);
    }
    if (proposal.pods().dragonfly() && !stored.pods().dragonfly()) {
      harms.add(Harm.DELETES_CACHE);
    }
    if (stored.restores().stream().anyMatch(restore -> restore.inPlace())
        && proposal.restores().stream().noneMatch(restore -> restore.inPlace())) {
      harms.add(Harm.ARMS_RESTORE);
    }
    return harms;
  }

  private static List<FieldPath> paths(List<Change.Field> fields, Predicate<Cost> test) {
    return fields.stream()
        .filter(field -> test.test(field.cost()))
        .map(Change.Field::path)
        .toList();
  }
}
