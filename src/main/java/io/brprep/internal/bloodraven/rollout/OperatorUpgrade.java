package io.brprep.internal.bloodraven.rollout;

import io.brprep.internal.bloodraven.change.Change;
import io.brprep.internal.bloodraven.change.OperationCosts;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.bloodraven.release.OperatorVersion;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The operator is replaced by another release, which restarts the sites whose pods it renders
 * differently.
 *
 * @param running the release that it replaces
 */
public record OperatorUpgrade(OperatorVersion target, Fact<OperatorVersion> running)
    implements Operation {
  private static final Set<String> SIDECAR_IMAGE =
      Set.of("spec.sidecar.image", "spec.sidecarImage");

  @Override
  public Action action() {
    return Action.OPERATOR;
  }

  @Override
  public Optional<Generation> newGeneration() {
    return Optional.of(target.generation());
  }

  private boolean hasNoPathFrom(Group stored) {
    return stored.release().generation() != target.generation();
  }

  @Override
  public List<Change.Field> fields(Group stored, Group proposal) {
    if (hasNoPathFrom(stored)) {
      return List.of(OperationCosts.operatorWithoutPath(target));
    }
    return whyItRolls(proposal).map(why -> OperationCosts.operator(target, why)).stream().toList();
  }

  @Override
  public List<Doubt> doubts(Group stored) {
    if (isRunning() || hasNoPathFrom(stored)) {
      return List.of();
    }
    if (whyItRolls(stored).isPresent()) {
      // Offline the question itself says that the release is another.
      return running.fold(
          known -> List.of(),
          gap ->
              gap.cause().isSkip() ? List.of(new Doubt.Unread(Doubt.Topic.PLAN, gap)) : List.of());
    }
    return whyItMayRoll(stored)
        .<Doubt>map(
            why ->
                new Doubt.Unread(
                    Doubt.Topic.PLAN,
                    new Gap(
                        Gap.Cause.FAILED,
                        "operator " + target,
                        "the sidecar is pinned, but " + why + ", so every site may restart")))
        .stream()
        .toList();
  }

  @Override
  public List<Effect> effects(Group stored, GroupState start, Course course) {
    return List.of(Effect.Plain.WAITS_IN_OPERATORS_QUEUE);
  }

  @Override
  public Optional<Rollback> rollback() {
    return Optional.of(
        new Rollback.OperatorBack(running.fold(Optional::of, gap -> Optional.empty())));
  }

  @Override
  public Optional<String> headline() {
    return Optional.of("gets operator " + target);
  }

  @Override
  public boolean isFollowable() {
    return true;
  }

  private boolean isRunning() {
    return running.fold(target::equals, gap -> false);
  }

  private Optional<String> whyItRolls(Group group) {
    if (isRunning()) {
      return Optional.empty();
    }
    if (group.pods().images().stream()
        .noneMatch(image -> SIDECAR_IMAGE.contains(image.path().toString()))) {
      return Optional.of("the group pins no sidecar image, so it takes that of the new release");
    }
    return running.fold(known -> known.hasNewLauncher() != target.hasNewLauncher(), gap -> false)
        ? Optional.of("1.8.0 changed how mysqld is launched")
        : Optional.empty();
  }

  private Optional<String> whyItMayRoll(Group group) {
    if (running instanceof Fact.Unknown<OperatorVersion> unknown) {
      return Optional.of("the release that runs now is not known: " + unknown.gap().describe());
    }
    if (!target.isKnown() || !running.fold(OperatorVersion::isKnown, gap -> false)) {
      return Optional.of("brprep does not know whether the two releases render the same pods");
    }
    return group.strategy().isRecreate()
        ? Optional.of("under Recreate any difference in a pod counts")
        : Optional.empty();
  }
}
