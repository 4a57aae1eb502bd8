package io.brprep.internal.source.cluster;

import static com.google.common.net.UrlEscapers.urlPathSegmentEscaper;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Suppliers;
import com.google.common.primitives.Ints;
import io.brprep.internal.bloodraven.release.Release;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.core.Fact;
import io.brprep.internal.document.Cursor;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * Finds the version at which a cluster serves a resource. Anyone who is signed in may ask, and each
 * path is asked once.
 *
 * <p>The API server answers for a missing API group with a bare 404, as any gateway might. So a
 * resource counts as missing only if the server's list of its groups agrees.
 */
final class Discovery {
  private static final String ALL_GROUPS = "/apis";

  private final ApiRequests requests;
  private final Map<String, Supplier<Fact<Optional<JsonNode>>>> answers = new ConcurrentHashMap<>();

  Discovery(ApiRequests requests) {
    this.requests = requests;
  }

  static String path(Resource resource, String version) {
    return (resource.apiGroup().isEmpty() ? "/api" : ALL_GROUPS + "/" + resource.apiGroup())
        + "/"
        + urlPathSegmentEscaper().escape(version);
  }

  /**
   * The resource's own version; for one that has none, the newest that brprep knows or else any
   * that the cluster offers. Known to be empty if the cluster does not serve the resource.
   */
  Fact<Optional<String>> servedVersion(Resource resource) {
    List<String> expected =
        resource.version().map(List::of).orElseGet(Release.V1_8::servedVersions);
    return firstServed(resource, expected, /* listed= */ false)
        .flatMap(
            found ->
                found.isPresent()
                    ? Fact.known(found)
                    : listedVersions(resource)
                        .flatMap(listed -> firstServed(resource, listed, /* listed= */ true)));
  }

  /** The answer of /version has no kind, and a managed cluster writes its minor number as 34+. */
  Fact<Integer> minorVersion() {
    String what = "the version of Kubernetes";
    return requests
        .discovery("/version", "", what)
        .flatMap(
            answer -> {
              Integer minor =
                  Ints.tryParse(
                      answer.map(it -> it.path("minor").asText()).orElse("").replace("+", ""));
              return minor == null
                  ? ApiRequests.failed(what, "the server does not tell it")
                  : Fact.known(minor);
            });
  }

  private Fact<List<String>> listedVersions(Resource resource) {
    return read(ALL_GROUPS, "APIGroupList", resource)
        .flatMap(
            groups ->
                groups.isEmpty()
                    ? missing(ALL_GROUPS, resource)
                    : Fact.known(versionsIn(groups.get(), resource)));
  }

  private static List<String> versionsIn(JsonNode groups, Resource resource) {
    return groups
        .path("groups")
        .valueStream()
        .filter(group -> group.path("name").asText().equals(resource.apiGroup()))
        .flatMap(group -> group.path("versions").findValuesAsText("version").stream())
        .filter(version -> resource.version().map(version::equals).orElse(true))
        .toList();
  }

  /** A 404 for a version that the server has {@code listed} is a failure. */
  private Fact<Optional<String>> firstServed(
      Resource resource, List<String> versions, boolean listed) {
    for (String version : versions) {
      Fact<Optional<JsonNode>> answer = read(path(resource, version), "APIResourceList", resource);
      if (!(answer instanceof Fact.Known<Optional<JsonNode>> known)) {
        return answer.map(unused -> Optional.empty());
      }
      if (known.value().isEmpty() && listed) {
        return missing(path(resource, version), resource);
      }
      if (known
          .value()
          .flatMap(it -> Cursor.at(it).field("resources").named(resource.plural()))
          .isPresent()) {
        return Fact.known(Optional.of(version));
      }
    }
    return Fact.known(Optional.empty());
  }

  private Fact<Optional<JsonNode>> read(String path, String kind, Resource resource) {
    return answers
        .computeIfAbsent(
            path, unused -> Suppliers.memoize(() -> requests.discovery(path, kind, what(resource))))
        .get();
  }

  private static <T> Fact<T> missing(String path, Resource resource) {
    return ApiRequests.failed(
        what(resource), "the answer for " + path + " was 404, which the API server would not give");
  }

  private static String what(Resource resource) {
    return "the API group " + resource.apiGroup();
  }
}
