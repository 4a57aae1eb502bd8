package io.brprep.internal.kubernetes.podadmission;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.objects.ObjectId;

/**
 * A namespace's bounds and defaults for the resources of its pods, as the server stores them.
 *
 * @param defaults what a container gets for each request and limit that it leaves out
 */
public record LimitRange(ObjectId id, Size defaults, Bounds perContainer, Bounds perPod) {

  /**
   * The bounds of one type of object.
   *
   * @param maxRatio of limit to request
   */
  public record Bounds(ResourceList min, ResourceList max, ResourceList maxRatio) {
    private static Bounds from(Cursor entry) {
      return new Bounds(
          ResourceList.from(entry.field("min")),
          ResourceList.from(entry.field("max")),
          ResourceList.from(entry.field("maxLimitRequestRatio")));
    }
  }

  public static LimitRange from(JsonNode object) {
    Cursor root = Cursor.at(object);
    Cursor container = entry(root.get("spec.limits"), "Container");
    return new LimitRange(
        ObjectId.of(object),
        new Size(
            ResourceList.from(container.field("defaultRequest")),
            ResourceList.from(container.field("default"))),
        Bounds.from(container),
        Bounds.from(entry(root.get("spec.limits"), "Pod")));
  }

  /** The server stores at most one entry of a type. */
  private static Cursor entry(Cursor entries, String type) {
    return entries.items().stream()
        .filter(entry -> entry.field("type").is(type))
        .findFirst()
        .orElse(Cursor.at(MissingNode.getInstance()));
  }
}
