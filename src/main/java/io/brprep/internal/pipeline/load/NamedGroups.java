package io.brprep.internal.pipeline.load;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.assess.proposal.Manifest;
import io.brprep.internal.assess.proposal.Proposer;
import io.brprep.internal.assess.proposal.Source;
import io.brprep.internal.bloodraven.release.GroupKind;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Spelling;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.source.cluster.StoredObjects;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Live groups by name. One that cannot be read hides no other.
 *
 * @param namespace the one that the user asked for
 */
public record NamedGroups(Optional<String> namespace, List<String> names) implements LiveLoader {
  @Override
  public Loaded load(Proposer proposer, StoredObjects cluster, LoadLog log) {
    cluster.requireGroups();
    String chosen = namespace.orElse(cluster.source().namespace());
    return propose(
        cluster.groups(names.stream().map(name -> new ObjectId(chosen, name)).toList()),
        proposer,
        cluster,
        log);
  }

  /** The proposals of the groups that were found, and an error for each of the others. */
  static Loaded propose(
      Map<ObjectId, Fact<Optional<JsonNode>>> answers,
      Proposer proposer,
      StoredObjects cluster,
      LoadLog log) {
    List<JsonNode> found = new ArrayList<>();
    Map<String, List<String>> namesIn = new HashMap<>();
    answers.forEach(
        (id, answer) -> {
          try {
            found.add(
                cluster
                    .require(answer)
                    .orElseThrow(
                        () ->
                            notFound(
                                id,
                                namesIn.computeIfAbsent(id.namespace(), cluster::groupNamesIn),
                                cluster)));
          } catch (UnusableException e) {
            log.fail(Source.CLUSTER.name(), e);
          }
        });
    return new Loaded(proposer.asStored(Manifest.ofStored(found)), Map.of(), false);
  }

  private static UnusableException notFound(
      ObjectId id, List<String> stored, StoredObjects cluster) {
    return new UnusableException(
        "%s %s not found in namespace %s of context %s%s"
            .formatted(
                GroupKind.KIND,
                id.name(),
                id.namespace(),
                cluster.context(),
                Spelling.hint(id.name(), stored)));
  }
}
