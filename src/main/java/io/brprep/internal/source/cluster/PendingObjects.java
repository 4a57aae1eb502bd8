package io.brprep.internal.source.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.bloodraven.view.ObjectReader;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.bloodraven.view.Selection;
import io.brprep.internal.core.Fact;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A cluster with the objects that the user's input is about to create in it, so that a chart which
 * brings its own claims is not told that they are missing. What the cluster already has wins.
 */
public record PendingObjects(ObjectReader cluster, Map<Resource, Map<ObjectId, JsonNode>> pending)
    implements ObjectReader {
  private static final Map<String, Resource> NEEDED_BY_GROUPS =
      Map.of(
          "v1 PersistentVolumeClaim", Resource.CLAIMS,
          "v1 ServiceAccount", Resource.SERVICE_ACCOUNTS,
          "storage.k8s.io/v1 StorageClass", Resource.STORAGE_CLASSES);

  /** The resource of an object, if it is one that a group can name. */
  public static Optional<Resource> resourceOf(String apiVersion, String kind) {
    return Optional.ofNullable(NEEDED_BY_GROUPS.get(apiVersion + " " + kind));
  }

  @Override
  public Fact<Optional<JsonNode>> get(Resource resource, ObjectId id) {
    return cluster
        .get(resource, id)
        .map(stored -> stored.or(() -> Optional.ofNullable(of(resource).get(id))));
  }

  /** Only classes are listed. Pending ones come last, so a search meets a stored namesake first. */
  @Override
  public <T> Fact<List<T>> list(
      Resource resource,
      String namespace,
      Selection selection,
      Function<JsonNode, Optional<T>> reduce) {
    Stream<T> added =
        of(resource).values().stream()
            .filter(selection.filter())
            .flatMap(object -> reduce.apply(object).stream());
    return cluster
        .list(resource, namespace, selection, reduce)
        .map(stored -> Stream.concat(stored.stream(), added).toList());
  }

  @Override
  public Fact<Integer> minorVersion() {
    return cluster.minorVersion();
  }

  @Override
  public Fact<Boolean> serves(Resource resource) {
    return cluster.serves(resource);
  }

  @Override
  public Optional<Instant> serverTime() {
    return cluster.serverTime();
  }

  private Map<ObjectId, JsonNode> of(Resource resource) {
    return pending.getOrDefault(resource, Map.of());
  }
}
