package io.brprep.internal.pipeline.load;

import static java.util.stream.Collectors.toCollection;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.assess.proposal.Manifest;
import io.brprep.internal.assess.proposal.Proposal;
import io.brprep.internal.assess.proposal.Source;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.HashedSecrets;
import io.brprep.internal.bloodraven.group.decode.StoredGroup;
import io.brprep.internal.bloodraven.secrets.SecretSources;
import io.brprep.internal.bloodraven.view.ObjectReader;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Unchecked;
import io.brprep.internal.core.UncheckedTopic;
import io.brprep.internal.document.Document;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.source.cluster.StoredObjects;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/**
 * The stored groups that an input does not hold, and that hash one of its Secrets.
 *
 * @param groups by namespace and name
 * @param unchecked a SKIP if there may be more, which could not be listed
 */
record SecretUsers(List<Manifest> groups, Optional<Unchecked> unchecked) {
  static SecretUsers find(StoredObjects cluster, SecretSources sources, Set<ObjectId> held) {
    Function<String, Fact<List<Manifest>>> list =
        namespace ->
            cluster
                .reader()
                .list(
                    Resource.GROUPS,
                    namespace,
                    stored -> asUser(stored, sources).filter(user -> !held.contains(user.id())));
    Set<String> namespaces =
        sources.secrets().stream().map(ObjectId::namespace).collect(toCollection(TreeSet::new));
    List<Manifest> groups = new ArrayList<>();
    List<Gap> gaps = new ArrayList<>();
    // One list serves many namespaces, unless the user's rights end at their own.
    if (namespaces.size() > 1) {
      list.apply(ObjectReader.NO_NAMESPACE).use(groups::addAll, gaps::add);
    }
    if (namespaces.size() == 1 || !gaps.isEmpty()) {
      gaps.clear();
      namespaces.forEach(namespace -> list.apply(namespace).use(groups::addAll, gaps::add));
    }
    groups.sort(Comparator.comparing(Manifest::id));
    return new SecretUsers(groups, gaps.isEmpty() ? Optional.empty() : Optional.of(skip(gaps)));
  }

  /** Whether a proposal is of one of these groups, and the input's Secrets leave it as it is. */
  static boolean isUntouched(Proposal proposal) {
    return !proposal.source().isFile()
        && proposal.transition().orElseThrow().doubts().isEmpty()
        && proposal.change().filter(change -> !change.fields().isEmpty()).isEmpty();
  }

  private static Optional<Manifest> asUser(JsonNode stored, SecretSources sources) {
    Group group = StoredGroup.decode(stored).group();
    boolean hashesOne =
        HashedSecrets.namedBy(group).stream()
            .filter(name -> !HashedSecrets.keysOf(name, group).isEmpty())
            .anyMatch(
                name -> sources.certain(new ObjectId(group.id().namespace(), name)).isPresent());
    return hashesOne
        ? Optional.of(new Manifest(Source.CLUSTER, group.id(), Document.of(stored)))
        : Optional.empty();
  }

  private static Unchecked skip(List<Gap> gaps) {
    return Unchecked.of(UncheckedTopic.SECRETS.id(), gaps)
        .adding("other groups may hash the Secrets of the input");
  }
}
