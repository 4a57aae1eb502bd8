package io.brprep.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.bloodraven.release.GroupKind;
import java.util.Optional;

/**
 * Asks the shared server what it admits under a definition. The definition is installed in an API
 * group of its own, beside a version without checks through which invalid objects can be stored.
 */
public final class DryRun {
  private static final String JSON = "application/json";
  private static final String STRICTLY = "?dryRun=All&fieldValidation=Strict";
  private static final String LAX = "v1alpha9";

  private final TestCluster cluster = TestCluster.shared();
  private final String apiGroup;
  private final String version;

  /** Installs the definition's first version. */
  public DryRun(String apiGroup, ObjectNode definition) {
    ObjectNode crd = definition.deepCopy();
    JsonNode strict = crd.at("/spec/versions/0");
    this.apiGroup = apiGroup;
    this.version = strict.path("name").asText();
    crd.withObject("/metadata").put("name", GroupKind.PLURAL + "." + apiGroup);
    // Otherwise kubectl would take this definition for the mysqlfailovergroup of a printed command.
    crd.withObject("/spec/names").put("singular", "trial").remove("shortNames");
    crd.withObject("/spec")
        .put("group", apiGroup)
        .putArray("versions")
        .add(strict)
        .addObject()
        .put("name", LAX)
        .put("served", true)
        .put("storage", false)
        .withObject("/schema/openAPIV3Schema")
        .put("type", "object")
        .put("x-kubernetes-preserve-unknown-fields", true);
    cluster.install(crd);
  }

  /** The answer to a create, or to an update of a group that {@link #store} has stored. */
  public TestCluster.Response answer(ObjectNode group, Optional<JsonNode> stored) {
    ObjectNode request = addressed(group, version);
    TestCluster.Response response;
    if (stored.isEmpty()) {
      response = cluster.call("POST", collection(version) + STRICTLY, request, JSON);
    } else {
      request
          .withObject("/metadata")
          .set("resourceVersion", stored.get().at("/metadata/resourceVersion"));
      response = cluster.call("PUT", path(stored.get()) + STRICTLY, request, JSON);
    }
    assertThat(response.status()).as("%s for %s", response, group).isIn(200, 201, 400, 422);
    return response;
  }

  /** Stores a group unchecked, in the place of any of its name, and returns it as stored. */
  public JsonNode store(ObjectNode group) {
    cluster.call("DELETE", path(group), null, JSON);
    cluster.create(collection(LAX), addressed(group, LAX));
    return cluster.get(path(group)).body();
  }

  /** Groups live in the one namespace that a server always has. */
  private ObjectNode addressed(ObjectNode group, String to) {
    ObjectNode copy = group.deepCopy().put("apiVersion", apiGroup + "/" + to);
    copy.withObject("/metadata").remove("namespace");
    return copy;
  }

  private String path(JsonNode group) {
    return collection(version) + "/" + group.at("/metadata/name").asText();
  }

  private String collection(String of) {
    return "/apis/%s/%s/namespaces/default/%s".formatted(apiGroup, of, GroupKind.PLURAL);
  }
}
