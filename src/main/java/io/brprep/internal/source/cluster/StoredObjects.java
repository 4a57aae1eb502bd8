package io.brprep.internal.source.cluster;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.bloodraven.admission.Definition;
import io.brprep.internal.bloodraven.admission.InstalledDefinition;
import io.brprep.internal.bloodraven.admission.crd.SuppliedDefinition;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.bloodraven.release.GroupKind;
import io.brprep.internal.bloodraven.release.Release;
import io.brprep.internal.bloodraven.view.ObjectReader;
import io.brprep.internal.bloodraven.view.Pruning;
import io.brprep.internal.bloodraven.view.Reads;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.bloodraven.view.Selection;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Reads what a run's input is paired with: the stored groups, their Secrets and their definition.
 */
public record StoredObjects(ClusterSource source, Consumer<String> progress) {

  public ObjectReader reader() {
    return source.objects();
  }

  public String context() {
    return source.origin().context();
  }

  /**
   * Makes the first request, on which a refused login or a silent server shows.
   *
   * @throws UnusableException if groups cannot be read here at all
   */
  public void requireGroups() {
    if (!require(reader().serves(Resource.GROUPS))) {
      throw new UnusableException(
          "%s is not installed in context %s (%s); install the Bloodraven operator, or check the context"
              .formatted(GroupKind.DEFINITION, context(), source.origin().server()));
    }
  }

  /** Returns the known value, and ends the run with an error if it is unknown. */
  public <T> T require(Fact<T> fact) {
    return fact.fold(
        value -> value,
        gap -> {
          throw new UnusableException(
              "cannot read " + gap.what() + " in context " + context() + ": " + gap.why());
        });
  }

  /** The stored groups of these names. */
  public Map<ObjectId, Fact<Optional<JsonNode>>> groups(Collection<ObjectId> ids) {
    return reads()
        .each(
            ids,
            "groups",
            id -> reader().get(Resource.GROUPS, id).map(group -> group.map(StoredObjects::trimmed)))
        .get();
  }

  /** The objects of these names as they are stored, with the owners of their fields. */
  public Map<ObjectId, Fact<Optional<JsonNode>>> objects(
      Resource resource, Collection<ObjectId> ids) {
    return reads().each(ids, resource.plural(), id -> reader().get(resource, id)).get();
  }

  public List<JsonNode> groupsIn(String namespaceOrAll, Selection selection) {
    return require(
        reader()
            .list(
                Resource.GROUPS,
                namespaceOrAll,
                selection.without(Pruning.LISTED_GROUP),
                group -> Optional.of(trimmed(group))));
  }

  /** The names to offer for a mistyped or unfinished one; none if they cannot be listed. */
  public List<String> groupNamesIn(String namespace) {
    return reader()
        .list(Resource.GROUPS, namespace, group -> Optional.of(ObjectId.of(group).name()))
        .fold(names -> names, gap -> List.of());
  }

  /** Starts to read the definition of groups. The supplier waits for it. */
  public Supplier<InstalledDefinition> startReadingDefinition() {
    return start(this::installed);
  }

  /** The generation of the cluster's operator, where there is no group to tell it. */
  public Generation servedGeneration() {
    return installed() instanceof InstalledDefinition.Read read
        ? read.definition().generation()
        : Release.serving(reader().versionOfGroups().orElseThrow(), Generation.V1_6).generation();
  }

  /** Starts a read beside the caller. The supplier waits for its answer. */
  public <T> Supplier<T> start(Supplier<T> read) {
    return reads().start(read);
  }

  /** The means to read these objects on the source's threads. */
  public Reads reads(ObjectReader objects) {
    return new Reads(objects, source.origin(), source.executor(), progress);
  }

  private Reads reads() {
    return reads(reader());
  }

  /** The installed definition or, if it cannot be read, the version that discovery shows. */
  private InstalledDefinition installed() {
    return definition()
        .fold(
            InstalledDefinition.Read::new,
            gap -> new InstalledDefinition.Unreadable(gap, reader().versionOfGroups()));
  }

  private Fact<Definition> definition() {
    return reader()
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
   * Field ownership is half of a stored object, and of use only where a file is applied. All that
   * stays of it is when the spec's owners last wrote.
   */
  private static JsonNode trimmed(JsonNode group) {
    if (!(group.path("metadata") instanceof ObjectNode metadata)
        || !metadata.has("managedFields")) {
      return group;
    }
    ObjectNode slim = metadata.objectNode().setAll(metadata);
    ArrayNode writes = slim.putArray("managedFields");
    for (JsonNode entry : metadata.get("managedFields")) {
      if (entry.path("fieldsV1").has("f:spec")) {
        writes
            .addObject()
            .put("time", entry.path("time").asText())
            .putObject("fieldsV1")
            .putObject("f:spec");
      }
    }
    return metadata.objectNode().<ObjectNode>setAll((ObjectNode) group).set("metadata", slim);
  }
}
