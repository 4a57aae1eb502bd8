package io.brprep.internal.bloodraven.group.decode;

import io.brprep.internal.document.Cursor;
import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads from {@code metadata.managedFields} when a part of an object was last written. */
final class WriteTimes {
  private WriteTimes() {}

  /**
   * The last write by any manager that owns something under one of these top-level fields, or else
   * the object's creation. That write may have been to another field of the same manager.
   */
  static Optional<Instant> of(Cursor object, String... fields) {
    Stream<Instant> writes =
        object.get("metadata.managedFields").items().stream()
            .filter(entry -> owns(entry, fields))
            .flatMap(entry -> entry.field("time").time().stream());
    return Stream.concat(writes, object.get("metadata.creationTimestamp").time().stream())
        .max(Comparator.naturalOrder());
  }

  private static boolean owns(Cursor entry, String... fields) {
    return Stream.of(fields)
        .anyMatch(field -> entry.field("fieldsV1").field("f:" + field).exists());
  }
}
