package io.brprep.internal.bloodraven.view;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.decode.StoredGroup;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Reads what the cluster's other groups claim for themselves. */
final class Neighbours {
  static final String WHAT = "other groups";

  private Neighbours() {}

  static Topic<Topic.Whole, Peers> of(List<Group> proposals, boolean everyGroup) {
    return Topic.once(WHAT, reads -> Fact.known(read(proposals, everyGroup, reads)));
  }

  /** A user who may not list every namespace still learns of the neighbours in their own. */
  private static Peers read(List<Group> proposals, boolean everyGroup, Reads reads) {
    Map<ObjectId, List<Peers.Claim>> claims = new HashMap<>();
    List<Gap> gaps = new ArrayList<>();
    Consumer<List<Map.Entry<ObjectId, List<Peers.Claim>>>> keep =
        found -> found.forEach(each -> claims.put(each.getKey(), each.getValue()));
    if (!everyGroup) {
      Selection all = Selection.ALL.without(Pruning.NEIGHBOUR);
      reads
          .objects()
          .list(Resource.GROUPS, ObjectReader.NO_NAMESPACE, all, Neighbours::claims)
          .use(keep, gaps::add);
    }
    if (!gaps.isEmpty() && gaps.get(0).cause() == Gap.Cause.FORBIDDEN) {
      proposals.stream()
          .map(group -> group.id().namespace())
          .distinct()
          .forEach(
              namespace ->
                  reads
                      .objects()
                      .list(Resource.GROUPS, namespace, Neighbours::claims)
                      .use(keep, alreadyReported -> {}));
    }
    proposals.forEach(group -> claims.put(group.id(), Peers.claimsOf(group)));
    return new Peers(claims, gaps);
  }

  private static Optional<Map.Entry<ObjectId, List<Peers.Claim>>> claims(JsonNode stored) {
    Group group = StoredGroup.decode(stored).group();
    return Optional.of(Map.entry(group.id(), Peers.claimsOf(group)));
  }
}
