package io.brprep.internal.assess.check;

import io.brprep.internal.assess.proposal.Proposal;
import io.brprep.internal.bloodraven.change.Change;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.health.GroupHealth;
import io.brprep.internal.bloodraven.health.OperatorHealth;
import io.brprep.internal.bloodraven.health.RunningPods;
import io.brprep.internal.bloodraven.health.ViewSource;
import io.brprep.internal.bloodraven.pods.NamespaceView;
import io.brprep.internal.bloodraven.rollout.Plan;
import io.brprep.internal.bloodraven.rollout.Rollout;
import io.brprep.internal.bloodraven.rollout.RunningState;
import io.brprep.internal.bloodraven.rollout.Situation;
import io.brprep.internal.bloodraven.rollout.Transition;
import io.brprep.internal.bloodraven.view.ClusterView;
import io.brprep.internal.core.Fact;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.Secret;
import java.time.Instant;
import java.util.Optional;

/**
 * What a check looks at.
 *
 * @param health that of the stored group; empty for a create
 * @param rollout empty for a create
 */
public record Subject(
    Proposal proposal,
    Optional<GroupHealth> health,
    Optional<Rollout> rollout,
    ClusterView cluster,
    Instant now) {

  /** Judges the stored group and predicts the rollout. This is the one place where a run does. */
  public static Subject of(Proposal proposal, ClusterView stored, Instant now) {
    ClusterView cluster = stored.with(proposal.delivery().secrets());
    if (proposal.transition().isEmpty()) {
      return new Subject(proposal, Optional.empty(), Optional.empty(), cluster, now);
    }
    Transition planned = proposal.transition().get();
    var source = new ViewSource(cluster, now);
    Group running = OperatorHealth.withoutOutdatedRollout(planned.stored(), source);
    GroupHealth health = GroupHealth.of(running, source, now);
    Fact<RunningPods> pods = RunningPods.of(running, source);
    var situation =
        new Situation(
            RunningState.amend(planned, running, pods, health, cluster.hasServer()),
            pods,
            cluster,
            now);
    return new Subject(
        proposal, Optional.of(health), Optional.of(Rollout.predict(situation)), cluster, now);
  }

  /** The group as it would be stored, with any target image. */
  public Group group() {
    return proposal.group();
  }

  /** The group as it runs now; empty for a create. */
  public Optional<Group> running() {
    return proposal.running();
  }

  /** Empty if nothing was compared. */
  public Optional<Change> change() {
    return rollout.flatMap(each -> each.situation().change());
  }

  Optional<Plan> plan() {
    return rollout.flatMap(Rollout::plan);
  }

  NamespaceView namespace() {
    return new NamespaceView(cluster, group().id().namespace());
  }

  ObjectId inNamespace(String name) {
    return new ObjectId(group().id().namespace(), name);
  }

  Fact<Optional<Secret>> secret(String name) {
    return cluster.secret(inNamespace(name));
  }
}
