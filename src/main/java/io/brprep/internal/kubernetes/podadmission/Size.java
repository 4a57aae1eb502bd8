package io.brprep.internal.kubernetes.podadmission;

import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.objects.Compute;

/** The requests and limits of a container, or of a whole pod. */
public record Size(ResourceList requests, ResourceList limits) {
  public static final Size NONE = new Size(ResourceList.NONE, ResourceList.NONE);

  /** An absent request equals its limit: the API server fills that in before any admission. */
  public static Size declared(ResourceList requests, ResourceList limits) {
    return new Size(requests.withDefaults(limits), limits);
  }

  /** Reads a {@code resources} block. */
  public static Size from(Cursor resources) {
    return declared(
        ResourceList.from(resources.field("requests")),
        ResourceList.from(resources.field("limits")));
  }

  public static Size of(Compute block) {
    return declared(new ResourceList(block.requests()), new ResourceList(block.limits()));
  }

  Size plus(Size other) {
    return new Size(requests.plus(other.requests), limits.plus(other.limits));
  }

  Size max(Size other) {
    return new Size(requests.max(other.requests), limits.max(other.limits));
  }

  public Size withDefaults(Size defaults) {
    return new Size(requests.withDefaults(defaults.requests), limits.withDefaults(defaults.limits));
  }
}
