package io.brprep.internal.assess.check;

import io.brprep.internal.bloodraven.change.Change;
import io.brprep.internal.bloodraven.change.Edit;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Image;
import io.brprep.internal.bloodraven.rollout.Operation;
import io.brprep.internal.bloodraven.rollout.Plan;
import io.brprep.internal.bloodraven.rollout.Rollout;
import io.brprep.internal.bloodraven.view.Snapshot;
import io.brprep.internal.core.Fact;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.Secret;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a check looks at.
 *
 * @param group the group as it would be stored, with any target image
 * @param declaredImage its image without the target
 * @param running the group as it runs now; empty for a create
 * @param undone the hand edits that the file takes back
 * @param broughtSecrets those in the input, by name
 */
public record Subject(
    Group group,
    Optional<Image> declaredImage,
    Optional<Group> running,
    Optional<Change> change,
    List<Edit> undone,
    Map<String, Fact<Optional<Secret>>> broughtSecrets,
    Optional<Rollout> rollout,
    Snapshot cluster,
    Instant now) {

  Optional<Plan> plan() {
    return rollout.flatMap(Rollout::plan);
  }

  /** Nothing is wrong with the spec of a group that is about to go. */
  boolean isDeletion() {
    return rollout
        .filter(each -> each.situation().operation() instanceof Operation.Delete)
        .isPresent();
  }

  ObjectId inNamespace(String name) {
    return new ObjectId(group.id().namespace(), name);
  }

  Fact<Optional<Secret>> secret(String name) {
    return cluster.secret(inNamespace(name), broughtSecrets);
  }
}
