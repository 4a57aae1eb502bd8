package io.brprep.internal.bloodraven.progress;

import io.brprep.internal.bloodraven.rollout.Situation;
import io.brprep.internal.bloodraven.view.ClusterView;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.bloodraven.view.Topic;
import io.brprep.internal.core.Fact;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.util.List;
import java.util.Optional;

/** Records what a watch will compare a witness with: a version, or the mark of a past run. */
final class EarlierStates {
  private static final Topic<ObjectId, Optional<WorkMarks>> MARKS =
      Topic.byName(Resource.GROUPS, WorkMarks::of);
  private static final Topic<ObjectId, Optional<Lookups.StoredSecret>> SECRETS =
      Topic.byName(Resource.SECRETS, Lookups.StoredSecret::of);

  private EarlierStates() {}

  /** What cannot be read stays out, and a watch that needs it says so. */
  static List<Expectation> recordedIn(List<Expectation> expectations, Situation situation) {
    ObjectId group = situation.stored().id();
    return expectations.stream()
        .map(expected -> expected.startingFrom(stateOf(expected, group, situation.cluster())))
        .toList();
  }

  private static Optional<String> stateOf(
      Expectation expected, ObjectId group, ClusterView cluster) {
    Fact<Optional<String>> state =
        switch (expected.witness()) {
          case NEW_SECRET ->
              cluster
                  .ask(SECRETS, new ObjectId(group.namespace(), expected.subject()))
                  .map(found -> Optional.of(found.map(Lookups.StoredSecret::version).orElse("")));
          case RESTORE_RUN, RECLONE_RUN, KEYRING_ROTATION, OPERATOR_ROLLOUT ->
              cluster.ask(MARKS, group).map(found -> found.map(marks -> marks.of(expected)));
          default -> Fact.known(Optional.empty());
        };
    return state.fold(known -> known, gap -> Optional.empty());
  }
}
