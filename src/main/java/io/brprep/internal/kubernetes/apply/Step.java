package io.brprep.internal.kubernetes.apply;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.core.FieldPath;

/** One step of a path. Unlike an index, it finds a list's item wherever that has moved to. */
sealed interface Step {
  /** A field of an object, or a key of a map. */
  record Field(String name) implements Step {}

  /** The item of a keyed list that has these values in its key fields. */
  record Keyed(JsonNode keys) implements Step {}

  /** The item of a set that is this value. */
  record Element(JsonNode value) implements Step {}

  /** Where this step leads in a manifest, given the index that its item has there. */
  default FieldPath from(FieldPath parent, int index) {
    return this instanceof Field field ? parent.field(field.name) : parent.item(index);
  }
}
