package io.brprep.internal.kubernetes.podadmission;

import io.brprep.internal.document.Cursor;

/** The requests and limits of a container, or of a whole pod. */
public record Size(Amounts requests, Amounts limits) {
  public static final Size NONE = new Size(Amounts.NONE, Amounts.NONE);

  /** An absent request equals its limit: the API server fills that in before any admission. */
  public static Size declared(Amounts requests, Amounts limits) {
    return new Size(requests.withDefaults(limits), limits);
  }

  /** Reads a {@code resources} block. */
  public static Size from(Cursor resources) {
    return declared(
        Amounts.from(resources.field("requests")), Amounts.from(resources.field("limits")));
  }

  Size plus(Size other) {
    return new Size(requests.plus(other.requests), limits.plus(other.limits));
  }

  Size max(Size other) {
    return new Size(requests.max(other.requests), limits.max(other.limits));
  }

  Size withDefaults(Size defaults) {
    return new Size(requests.withDefaults(defaults.requests), limits.withDefaults(defaults.limits));
  }
}
