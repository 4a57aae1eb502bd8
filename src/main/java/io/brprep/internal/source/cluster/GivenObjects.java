package io.brprep.internal.source.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.bloodraven.view.ObjectReader;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.bloodraven.view.Selection;
import io.brprep.internal.core.Fact;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Objects that a caller has already read.
 *
 * @param lists for each resource that is known, all of its objects
 */
public record GivenObjects(Map<Resource, List<JsonNode>> lists) implements ObjectReader {
  @Override
  public Fact<Optional<JsonNode>> get(Resource resource, ObjectId id) {
    return all(resource)
        .map(
            objects ->
                objects.stream().filter(object -> ObjectId.of(object).equals(id)).findFirst());
  }

  @Override
  public <T> Fact<List<T>> list(
      Resource resource,
      String namespace,
      Selection selection,
      Function<JsonNode, Optional<T>> reduce) {
    return all(resource)
        .map(
            objects ->
                objects.stream()
                    .filter(
                        object ->
                            namespace.equals(NO_NAMESPACE)
                                || ObjectId.of(object).namespace().equals(namespace))
                    .filter(selection.filter())
                    .flatMap(object -> reduce.apply(object).stream())
                    .toList());
  }

  @Override
  public Fact<Boolean> serves(Resource resource) {
    return lists.containsKey(resource)
        ? Fact.known(true)
        : get(
                Resource.DEFINITIONS,
                new ObjectId(NO_NAMESPACE, resource.plural() + "." + resource.apiGroup()))
            .map(Optional::isPresent);
  }

  private Fact<List<JsonNode>> all(Resource resource) {
    List<JsonNode> objects = lists.get(resource);
    return objects == null
        ? ApiRequests.failed(resource.kind(), "the snapshot does not have this kind")
        : Fact.known(objects);
  }
}
