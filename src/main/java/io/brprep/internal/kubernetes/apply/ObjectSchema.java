package io.brprep.internal.kubernetes.apply;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.kubernetes.schema.Defaults;
import io.brprep.internal.kubernetes.schema.Schema;
import io.brprep.internal.kubernetes.schema.Schema.Trait;
import io.brprep.internal.kubernetes.schema.Type;

/** A kind's schema, completed by the list and map types that every object's metadata has. */
final class ObjectSchema {
  private static final Schema METADATA =
      Schema.builder(Type.OBJECT)
          .field("labels", Schema.ANYTHING)
          .field("annotations", Schema.ANYTHING)
          .field("finalizers", Schema.builder(Type.LIST).trait(Trait.SET).build())
          .field(
              "ownerReferences",
              Schema.builder(Type.LIST)
                  .key("uid")
                  .element(Schema.builder(Type.OBJECT).trait(Trait.ATOMIC).build())
                  .build())
          .build();

  private ObjectSchema() {}

  /** A copy of the object to merge. The status takes no part: an apply cannot write it. */
  static Shaped shaped(Schema root, JsonNode object) {
    Schema.Builder schema = Schema.builder(Type.OBJECT);
    root.fields().forEach(schema::field);
    // With no defaults to fill in, this only makes equal numbers equal nodes.
    JsonNode copy = Defaults.apply(Schema.ANYTHING, object);
    if (copy instanceof ObjectNode fields) {
      fields.remove("status");
      if (fields.path("metadata") instanceof ObjectNode metadata) {
        metadata.remove("managedFields");
      }
    }
    return new Shaped(schema.field("metadata", METADATA).build(), copy);
  }
}
