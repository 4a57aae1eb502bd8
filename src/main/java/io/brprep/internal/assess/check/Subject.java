package io.brprep.internal.assess.check;

import io.brprep.internal.assess.proposal.Proposal;
import io.brprep.internal.bloodraven.change.Change;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.rollout.Plan;
import io.brprep.internal.bloodraven.rollout.Rollout;
import io.brprep.internal.bloodraven.rollout.Situation;
import io.brprep.internal.bloodraven.view.ClusterView;
import io.brprep.internal.core.Fact;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.Secret;
import java.time.Instant;
import java.util.Optional;

/**
 * What a check looks at.
 *
 * @param rollout empty for a create
 */
public record Subject(
    Proposal proposal, Optional<Rollout> rollout, ClusterView cluster, Instant now) {

  /** Predicts the rollout. This is the one place where a run does. */
  public static Subject of(Proposal proposal, ClusterView stored, Instant now) {
    ClusterView cluster = stored.with(proposal.delivery().secrets());
    return new Subject(
        proposal,
        proposal.transition().map(each -> Rollout.predict(new Situation(each, cluster, now))),
        cluster,
        now);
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

  ObjectId inNamespace(String name) {
    return new ObjectId(group().id().namespace(), name);
  }

  Fact<Optional<Secret>> secret(String name) {
    return cluster.secret(inNamespace(name));
  }
}
