package io.brprep.internal.bloodraven.admission;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.bloodraven.release.Renames;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Finding;
import io.brprep.internal.core.Rule;
import io.brprep.internal.core.Spelling;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.schema.Schema;
import io.brprep.internal.kubernetes.schema.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds the fields that strict decoding refuses, and what each was probably meant to be. */
final class UnknownFields {
  private static final Schema NOTHING = Schema.builder(Type.ANY).build();

  private final List<Finding> findings = new ArrayList<>();

  private UnknownFields() {}

  static List<Finding> in(Schema schema, Cursor value) {
    var search = new UnknownFields();
    search.walk(schema, value, false);
    return search.findings;
  }

  /** An object in the place of a scalar has no declared fields, so the server faults each one. */
  private void walk(Schema schema, Cursor value, boolean inOpenList) {
    boolean open = inOpenList || schema.is(Schema.Trait.OPEN);
    if (value.node().isArray()) {
      Schema item = schema.type() == Type.LIST ? schema.item() : NOTHING;
      value.items().forEach(each -> walk(item, each, open));
    }
    for (Map.Entry<String, JsonNode> field : value.node().properties()) {
      Optional<Schema> declared = schema.field(field.getKey());
      if (declared.isPresent() && field.getValue().isContainerNode()) {
        walk(declared.get(), value.field(field), false);
      } else if (declared.isEmpty() && !open) {
        findings.add(unknown(value.path(), field.getKey(), schema.fields().keySet()));
      }
    }
  }

  private static Finding unknown(FieldPath parent, String name, Set<String> known) {
    FieldPath path = parent.field(name);
    Optional<String> renamed = Renames.counterpart(name, known);
    if (renamed.isPresent()) {
      return Rule.UNKNOWN_FIELD
          .about(path, "unknown field; this generation has " + renamed.get() + " instead")
          .withRemedy(
              "Use " + renamed.get() + ", or pass the --operator-version that the file is for.");
    }
    return Spelling.nearest(name, known)
        .map(
            meant ->
                Rule.UNKNOWN_FIELD
                    .about(path, "unknown field; " + Spelling.didYouMean(meant))
                    .withRemedy("Rename it to " + meant + "."))
        .orElseGet(() -> Rule.UNKNOWN_FIELD.about(path, "unknown field"));
  }
}
