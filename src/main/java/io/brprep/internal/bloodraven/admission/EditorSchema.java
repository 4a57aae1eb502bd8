package io.brprep.internal.bloodraven.admission;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.bloodraven.release.GroupKind;
import io.brprep.internal.bloodraven.release.Release;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.kubernetes.schema.JsonSchema;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;

/** A bundled definition as a JSON Schema, with which an editor completes and checks a manifest. */
public final class EditorSchema {
  private EditorSchema() {}

  public static void write(Release release, Writer writer) throws IOException {
    try (JsonParser tree = of(release).traverse();
        JsonGenerator out = new JsonFactory().createGenerator(writer)) {
      out.disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET).useDefaultPrettyPrinter();
      tree.nextToken();
      out.copyCurrentStructure(tree);
      out.writeRaw('\n');
    }
  }

  private static ObjectNode of(Release release) {
    ObjectNode schema =
        JsonNodeFactory.instance
            .objectNode()
            .put("$schema", "http://json-schema.org/draft-07/schema#")
            .put("title", GroupKind.KIND + " for operator " + release.label())
            .setAll(JsonSchema.strict(Bundled.schema(release.generation())));
    ObjectNode fields = schema.withObjectProperty("properties");
    for (String version : release.servedVersions()) {
      fields
          .withObjectProperty("apiVersion")
          .withArrayProperty("enum")
          .add(GroupKind.API_GROUP + "/" + version);
    }
    fields.withObjectProperty("kind").putArray("enum").add(GroupKind.KIND);
    fields.set("metadata", JsonSchema.strict(Bundled.METADATA));
    List.of("apiVersion", "kind", "metadata").forEach(schema.withArrayProperty("required")::add);
    describe(
        fields.withObjectProperty("spec"),
        FieldPath.of("spec"),
        FieldDescriptions.of(release.generation()));
    return schema;
  }

  private static void describe(ObjectNode schema, FieldPath field, FieldDescriptions descriptions) {
    schema.put("description", descriptions.describe(field));
    for (Map.Entry<String, JsonNode> property : schema.path("properties").properties()) {
      describe((ObjectNode) property.getValue(), field.field(property.getKey()), descriptions);
    }
    if (schema.path("items") instanceof ObjectNode item && item.has("properties")) {
      describe(item, field.item(0), descriptions);
    }
  }
}
