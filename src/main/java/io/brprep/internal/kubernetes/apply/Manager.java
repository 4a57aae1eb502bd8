package io.brprep.internal.kubernetes.apply;

import java.time.Instant;

/**
 * One entry of {@code metadata.managedFields}.
 *
 * @param applies whether it wrote by server-side apply, and not by a create, update or patch
 * @param subresource the one that it wrote through, or empty
 * @param time when it last changed the object, or {@link Instant#MIN} if the entry does not say
 */
record Manager(
    String name,
    boolean applies,
    String apiVersion,
    String subresource,
    Instant time,
    FieldSet fields) {
  /** Whom the server credits with an object that has no managers when it is first applied. */
  static final String BEFORE_FIRST_APPLY = "before-first-apply";

  static Manager applying(String name, String apiVersion, FieldSet fields) {
    return new Manager(name, true, apiVersion, "", Instant.MIN, fields);
  }

  /** Whether an apply under this name continues this entry. Its updates count as another's. */
  boolean isApplier(String applier) {
    return applies && subresource.isEmpty() && name.equals(applier);
  }

  /** Whether it is the entry of this name's creates, updates and patches of the object itself. */
  boolean isUpdater(String updater) {
    return !applies && subresource.isEmpty() && name.equals(updater);
  }

  boolean ownsAnnotation(String key) {
    return fields.below("metadata", "annotations", key).member();
  }

  Manager owning(FieldSet other) {
    return new Manager(name, applies, apiVersion, subresource, time, other);
  }
}
