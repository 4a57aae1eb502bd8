package io.brprep.internal.kubernetes.podadmission;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.Requirement;
import java.util.ArrayList;
import java.util.List;

/**
 * A namespace's cap on what its objects use together.
 *
 * @param scopes which pods count; the key of each is the name of a scope
 * @param hard the caps in the spec
 * @param enforced the caps in the status, which admission goes by. A controller copies them there
 */
public record ResourceQuota(
    ObjectId id,
    List<Requirement> scopes,
    ResourceList hard,
    ResourceList enforced,
    ResourceList used) {

  public static ResourceQuota from(JsonNode object) {
    Cursor root = Cursor.at(object);
    List<Requirement> scopes = new ArrayList<>();
    root.get("spec.scopes")
        .texts()
        .forEach(scope -> scopes.add(new Requirement(scope, "Exists", List.of())));
    for (Cursor scope : root.get("spec.scopeSelector.matchExpressions").items()) {
      scopes.add(
          new Requirement(
              scope.field("scopeName").textOrEmpty(),
              scope.field("operator").textOrEmpty(),
              scope.field("values").texts()));
    }
    return new ResourceQuota(
        ObjectId.of(object),
        List.copyOf(scopes),
        ResourceList.from(root.get("spec.hard")),
        ResourceList.from(root.get("status.hard")),
        ResourceList.from(root.get("status.used")));
  }

  ResourceQuota withUsed(ResourceList other) {
    return new ResourceQuota(id, scopes, hard, enforced, other);
  }
}
