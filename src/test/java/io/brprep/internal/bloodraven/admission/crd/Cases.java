package io.brprep.internal.bloodraven.admission.crd;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.core.Resources;
import io.brprep.internal.document.Documents;
import io.brprep.testing.Definitions;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The table in cases.yaml, as one definition whose spec has a field for each case. */
final class Cases {
  private static final JsonNode TABLE = yaml(Resources.text(Cases.class, "cases.yaml"));

  private Cases() {}

  record Case(String field, JsonNode value, Optional<JsonNode> stored, boolean admitted) {
    ObjectNode group() {
      return Cases.group(field, value);
    }

    Optional<ObjectNode> storedGroup() {
      return stored.map(old -> Cases.group(field, old));
    }

    @Override
    public String toString() {
      return field + (admitted ? " admits " : " refuses ") + value;
    }
  }

  static Stream<Case> all() {
    return TABLE
        .propertyStream()
        .flatMap(
            entry ->
                Stream.concat(
                    of(entry.getKey(), entry.getValue(), true),
                    of(entry.getKey(), entry.getValue(), false)));
  }

  static ObjectNode crd() {
    ObjectNode fields = JsonNodeFactory.instance.objectNode();
    TABLE.forEachEntry(
        (name, entry) -> {
          ObjectNode schema = entry.get("schema").deepCopy();
          if (entry.has("rule")) {
            schema.putArray("x-kubernetes-validations").addObject().set("rule", entry.get("rule"));
          }
          fields.set(name, schema);
        });
    return crd(fields);
  }

  /** A definition whose spec has these fields. */
  static ObjectNode crd(JsonNode fields) {
    ObjectNode root = JsonNodeFactory.instance.objectNode().put("type", "object");
    root.withObject("/properties/spec").put("type", "object").set("properties", fields);
    return Definitions.crd(List.of("v1beta1"), root);
  }

  static ObjectNode group(String field, JsonNode value) {
    ObjectNode group =
        (ObjectNode) yaml("{apiVersion: shipstream.io/v1beta1, kind: MysqlFailoverGroup}");
    group.putObject("metadata").put("name", "ledger");
    group.putObject("spec").set(field, value);
    return group;
  }

  static JsonNode yaml(String text) {
    return Documents.parse(text).get(0).root();
  }

  private static Stream<Case> of(String field, JsonNode entry, boolean admitted) {
    return entry
        .path(admitted ? "admits" : "refuses")
        .valueStream()
        .map(value -> new Case(field, value, Optional.ofNullable(entry.get("stored")), admitted));
  }
}
