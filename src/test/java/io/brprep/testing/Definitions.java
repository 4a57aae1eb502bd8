package io.brprep.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.bloodraven.admission.Bundled;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.bloodraven.release.GroupKind;
import io.brprep.internal.core.Resources;
import io.brprep.internal.document.Documents;
import io.brprep.internal.kubernetes.schema.JsonSchema;
import io.brprep.internal.kubernetes.schema.Schema;
import io.brprep.internal.kubernetes.schema.Type;
import java.util.List;
import java.util.Locale;

/**
 * CustomResourceDefinitions for a real server, exported from the bundled field tables.
 *
 * <p>A server with one of these shows that brprep reads a schema as Kubernetes does. It cannot show
 * that a row of the table is right, because a wrong row would be installed too.
 */
public final class Definitions {
  private static final String KEEPS_UNKNOWN = "x-kubernetes-preserve-unknown-fields";

  private Definitions() {}

  /** The generation's schema without its rules, and with a status that may hold anything. */
  public static ObjectNode crd(Generation generation) {
    ObjectNode root = export(Bundled.schema(generation));
    ObjectNode fields = root.withObjectProperty("properties");
    fields.putObject("metadata").put("type", "object");
    fields.putObject("status").put("type", "object").put(KEEPS_UNKNOWN, true);
    return crd(generation.release().servedVersions(), root);
  }

  /** The same with every rule of the generation, in CEL. */
  public static ObjectNode crdWithRules(Generation generation) {
    ObjectNode crd = crd(generation);
    for (JsonNode entry : resource("rules.yaml")) {
      if (entry.path("only").asText(generation.label()).equals(generation.label())) {
        ObjectNode rule = entry.<ObjectNode>deepCopy().remove(List.of("at", "only"));
        for (JsonNode schema : crd.findValues("openAPIV3Schema")) {
          for (JsonNode shape : entry.path("at")) {
            place(schema, shape.asText()).withArrayProperty("x-kubernetes-validations").add(rule);
          }
        }
      }
    }
    return crd;
  }

  /** A valid group, ledger-db/ledger, that reaches every rule of the generation. */
  public static ObjectNode richGroup(Generation generation) {
    return (ObjectNode) resource("rich-" + generation.label() + ".yaml");
  }

  /** A definition of the group's kind that serves this schema, and stores its first version. */
  public static ObjectNode crd(List<String> versions, ObjectNode schema) {
    ObjectNode crd =
        JsonNodeFactory.instance
            .objectNode()
            .put("apiVersion", "apiextensions.k8s.io/v1")
            .put("kind", "CustomResourceDefinition");
    crd.putObject("metadata").put("name", GroupKind.DEFINITION);
    ObjectNode spec =
        crd.putObject("spec").put("group", GroupKind.API_GROUP).put("scope", "Namespaced");
    spec.putObject("names")
        .put("kind", GroupKind.KIND)
        .put("plural", GroupKind.PLURAL)
        .put("singular", GroupKind.KIND.toLowerCase(Locale.ROOT))
        .putArray("shortNames")
        .add("mfg")
        .add("mfgs");
    ArrayNode served = spec.putArray("versions");
    for (String name : versions) {
      ObjectNode version =
          served
              .addObject()
              .put("name", name)
              .put("served", true)
              .put("storage", name.equals(versions.get(0)));
      version.putObject("subresources").putObject("status");
      version.putObject("schema").set("openAPIV3Schema", schema.deepCopy());
    }
    return crd;
  }

  private static JsonNode resource(String name) {
    return Documents.parse(Resources.text(Definitions.class, name)).get(0).root();
  }

  private static ObjectNode place(JsonNode root, String shape) {
    String steps = shape.isEmpty() ? "" : "." + shape;
    return (ObjectNode) root.requiredAt(steps.replace(".", "/properties/").replace("[]", "/items"));
  }

  private static ObjectNode export(Schema schema) {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    switch (schema.type()) {
      case INT_OR_STRING -> json.put("x-kubernetes-int-or-string", true);
      case LIST -> json.put("type", "array");
      default -> json.put("type", schema.type().name().toLowerCase(Locale.ROOT));
    }
    if (schema.is(Schema.Trait.OPEN)) {
      json.put(KEEPS_UNKNOWN, true);
    }
    if (schema.is(Schema.Trait.SET)) {
      json.put("x-kubernetes-list-type", "set");
    }
    if (schema.is(Schema.Trait.KEYED)) {
      json.put("x-kubernetes-list-type", "map");
      schema.keys().forEach(json.putArray("x-kubernetes-list-map-keys")::add);
    }
    if (schema.is(Schema.Trait.ATOMIC)) {
      json.put("x-kubernetes-map-type", "atomic");
    }
    if (!schema.format().isEmpty()) {
      json.put("format", schema.format());
    }
    schema.defaultValue().ifPresent(value -> json.set("default", value.deepCopy()));
    schema
        .fields()
        .forEach((name, field) -> json.withObjectProperty("properties").set(name, export(field)));
    schema.required().forEach(name -> json.withArrayProperty("required").add(name));
    String element = schema.type() == Type.LIST ? "items" : "additionalProperties";
    schema.element().ifPresent(each -> json.set(element, export(each)));
    schema.keywords().forEach(keyword -> JsonSchema.put(keyword, json));
    return json;
  }
}
