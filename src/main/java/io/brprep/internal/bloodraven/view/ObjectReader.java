package io.brprep.internal.bloodraven.view;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Where objects come from: an API server, or lists that a caller has already read. */
public interface ObjectReader {
  /** The namespace of a cluster-scoped object, and of a list over all namespaces. */
  String NO_NAMESPACE = "";

  /** One object; known to be empty if there is none of that name. */
  Fact<Optional<JsonNode>> get(Resource resource, ObjectId id);

  /**
   * A whole list or sample, or none of it. Each item is reduced as it arrives, and dropped if to
   * nothing.
   *
   * @param selection always applied, whatever the source
   */
  <T> Fact<List<T>> list(
      Resource resource,
      String namespace,
      Selection selection,
      Function<JsonNode, Optional<T>> reduce);

  default <T> Fact<List<T>> list(
      Resource resource, String namespace, Function<JsonNode, Optional<T>> reduce) {
    return list(resource, namespace, Selection.ALL, reduce);
  }

  /** Whether the cluster has this custom resource. */
  Fact<Boolean> serves(Resource resource);

  /** The time of the API server's latest answer by its own clock; empty if there is no server. */
  default Optional<Instant> serverTime() {
    return Optional.empty();
  }

  /** The version at which groups are read, if the store can tell. */
  default Optional<String> versionOfGroups() {
    return Optional.empty();
  }

  /** The minor number of the server's version of Kubernetes, such as 34. */
  default Fact<Integer> minorVersion() {
    return Fact.unknown(
        new Gap(Gap.Cause.UNTELLING, "the version of Kubernetes", "only a live server tells it"));
  }
}
