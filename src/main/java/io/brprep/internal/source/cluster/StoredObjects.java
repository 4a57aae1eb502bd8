package io.brprep.internal.source.cluster;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.bloodraven.admission.Definition;
import io.brprep.internal.bloodraven.admission.InstalledDefinition;
import io.brprep.internal.bloodraven.admission.crd.SuppliedDefinition;
import io.brprep.internal.bloodraven.release.GroupKind;
import io.brprep.internal.bloodraven.view.ClusterOrigin;
import io.brprep.internal.bloodraven.view.Needs;
import io.brprep.internal.bloodraven.view.ObjectReader;
import io.brprep.internal.bloodraven.view.Pruning;
import io.brprep.internal.bloodraven.view.Reads;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.bloodraven.view.Selection;
import io.brprep.internal.bloodraven.view.Snapshot;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/**
 * A cluster, as a run reads it.
 *
 * @param namespace the context's
 * @param executor bounds how many requests are under way at once
 */
public record StoredObjects(
    ClusterOrigin origin,
    String namespace,
    ObjectReader store,
    Executor executor,
    Consumer<String> progress) {
  /**
   * Makes the first request, on which a refused login or a silent server shows.
   *
   * @throws UnusableException if groups cannot be read here at all
   */
  public void requireGroups() {
    if (!require(store.serves(Resource.GROUPS))) {
      throw new UnusableException(
          "%s is not installed in context %s (%s); install the Bloodraven operator, or check the context"
              .formatted(GroupKind.DEFINITION, origin.context(), origin.server()));
    }
  }

  /** The value, or the end of the run. */
  public <T> T require(Fact<T> fact) {
    return fact.fold(
        value -> value,
        gap -> {
          throw new UnusableException(
              "cannot read " + gap.what() + " in context " + origin.context() + ": " + gap.why());
        });
  }

  /** The stored groups of these names. */
  public Map<ObjectId, Fact<Optional<JsonNode>>> groups(Collection<ObjectId> ids) {
    return reads()
        .each(
            ids,
            "groups",
            id -> store.get(Resource.GROUPS, id).map(group -> group.map(StoredObjects::trimmed)))
        .get();
  }

  /** The objects of these names as they are stored, with the owners of their fields. */
  public Map<ObjectId, Fact<Optional<JsonNode>>> objects(
      Resource resource, Collection<ObjectId> ids) {
    return reads().each(ids, resource.plural(), id -> store.get(resource, id)).get();
  }

  public List<JsonNode> groupsIn(String namespaceOrAll, Selection selection) {
    return require(
        store.list(
            Resource.GROUPS,
            namespaceOrAll,
            selection.without(Pruning.GROUP),
            group -> Optional.of(trimmed(group))));
  }

  /** The names to offer for a mistyped or unfinished one; none if they cannot be listed. */
  public List<String> groupNamesIn(String namespace) {
    return store
        .list(Resource.GROUPS, namespace, group -> Optional.of(ObjectId.of(group).name()))
        .fold(names -> names, gap -> List.of());
  }

  /** The definition of groups or, if that cannot be read, what is open to anyone. */
  public InstalledDefinition installed() {
    return definition()
        .fold(
            InstalledDefinition.Read::new,
            gap -> new InstalledDefinition.Unreadable(gap, store.versionOfGroups()));
  }

  /**
   * The cluster as it will be once these objects are applied beside the groups.
   *
   * @param readSecrets those that need not be asked for again
   */
  public StoredObjects expecting(
      Map<Resource, Map<ObjectId, JsonNode>> objects,
      Map<ObjectId, Fact<Optional<JsonNode>>> readSecrets) {
    return new StoredObjects(
        origin, namespace, new PendingObjects(store, objects, readSecrets), executor, progress);
  }

  private Reads reads() {
    return new Reads(executor, progress);
  }

  private Fact<Definition> definition() {
    return store
        .get(Resource.DEFINITIONS, new ObjectId(ObjectReader.NO_NAMESPACE, GroupKind.DEFINITION))
        .flatMap(
            crd -> {
              try {
                return Fact.known(
                    SuppliedDefinition.read(
                        "the installed definition",
                        crd.orElseThrow(() -> new UnusableException("not found"))));
              } catch (UnusableException e) {
                return ApiRequests.failed(GroupKind.DEFINITION, requireNonNull(e.getMessage()));
              }
            });
  }

  /**
   * Reads everything that the checks need, concurrently.
   *
   * @param everyGroup whether the proposals are all the cluster's groups, so none need be listed
   */
  public Snapshot snapshot(Needs needs, boolean everyGroup) {
    return new Gatherer(store, reads()).snapshot(needs, everyGroup);
  }

  /** Field ownership is half of a stored object, and of use only where a file is applied. */
  private static JsonNode trimmed(JsonNode group) {
    if (!(group.path("metadata") instanceof ObjectNode metadata)
        || !metadata.has("managedFields")) {
      return group;
    }
    ObjectNode copy = metadata.objectNode().setAll((ObjectNode) group);
    return copy.set(
        "metadata", metadata.objectNode().<ObjectNode>setAll(metadata).without("managedFields"));
  }
}
