package io.brprep.internal.pipeline.load;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Sets;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.HashedSecrets;
import io.brprep.internal.bloodraven.secrets.SecretSource;
import io.brprep.internal.bloodraven.view.ObjectReader;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.source.files.KubernetesObject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The objects of one side that make Secrets, so that each group finds its own without the rest. */
final class SecretIndex {
  private final List<KubernetesObject> objects;
  private final Map<ObjectId, List<Integer>> positionsBySecret = new HashMap<>();

  /** Indexes the objects. One without a namespace may be any group's, and is filed under none. */
  SecretIndex(List<KubernetesObject> objects) {
    this.objects = objects;
    for (int i = 0; i < objects.size(); i++) {
      var object = KubernetesObject.of(objects.get(i).document().root());
      Optional<SecretSource> source =
          SecretSource.of(object.id(ObjectReader.NO_NAMESPACE), object.document().root());
      if (source.isPresent()) {
        positionsBySecret
            .computeIfAbsent(source.get().secret(), secret -> new ArrayList<>(1))
            .add(i);
      }
    }
  }

  /**
   * The Secrets that differ from those of an earlier index, by their names. Those in the given
   * namespace, or in none, are left out.
   *
   * @param prune whether one that only the earlier index has is deleted
   */
  Map<String, ObjectId> changedOutside(String namespace, SecretIndex old, boolean prune) {
    Set<ObjectId> here = positionsBySecret.keySet();
    return (prune ? Sets.union(here, old.positionsBySecret.keySet()) : here)
        .stream()
            .filter(
                secret ->
                    !List.of(namespace, ObjectReader.NO_NAMESPACE).contains(secret.namespace()))
            .filter(secret -> !contentsOf(secret).equals(old.contentsOf(secret)))
            .sorted(Comparator.comparing(ObjectId::namespace))
            .collect(toMap(ObjectId::name, secret -> secret, (first, other) -> first));
  }

  private List<List<JsonNode>> contentsOf(ObjectId secret) {
    return positionsBySecret.getOrDefault(secret, List.of()).stream()
        .flatMap(
            position -> SecretSource.of(secret, objects.get(position).document().root()).stream())
        .map(SecretSource::contents)
        .toList();
  }

  /** Those that may make a Secret which the group names, in the order of the input. */
  List<KubernetesObject> of(Group group) {
    return HashedSecrets.namedBy(group).stream()
        .flatMap(
            name ->
                Stream.of(
                    new ObjectId(group.id().namespace(), name),
                    new ObjectId(ObjectReader.NO_NAMESPACE, name)))
        .flatMap(secret -> positionsBySecret.getOrDefault(secret, List.of()).stream())
        .sorted()
        .map(position -> KubernetesObject.of(objects.get(position).document().root()))
        .toList();
  }
}
