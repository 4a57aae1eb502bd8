package io.brprep.internal.bloodraven.group.decode;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.bloodraven.admission.Bundled;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.release.GroupKind;
import io.brprep.internal.bloodraven.release.Release;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.schema.Defaults;

/**
 * A group as a cluster stores it, decoded without a definition of its own.
 *
 * @param tree with the bundled defaults, for those that the cluster's definition lacks
 */
public record StoredGroup(Group group, JsonNode tree) {

  public static StoredGroup decode(JsonNode object) {
    Release release = releaseOf(object);
    JsonNode tree = Defaults.apply(Bundled.schema(release.generation()), object);
    return new StoredGroup(
        Groups.from(ObjectId.of(object), release, tree, object.path("status")), tree);
  }

  /** A group is read at the newest version that its cluster serves, which tells the release. */
  public static Release releaseOf(JsonNode object) {
    return Release.serving(
        GroupKind.versionIn(object.path("apiVersion").asText()),
        Bundled.generationOf(Cursor.at(object)));
  }
}
