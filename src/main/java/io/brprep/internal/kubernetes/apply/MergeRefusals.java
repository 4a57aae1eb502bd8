package io.brprep.internal.kubernetes.apply;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Finding;
import io.brprep.internal.core.Rule;
import io.brprep.internal.core.Words;
import io.brprep.internal.kubernetes.schema.Schema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the server refuses in the result of a server-side merge. */
final class MergeRefusals {
  private static final FieldPath METADATA = FieldPath.of("metadata");

  private MergeRefusals() {}

  /**
   * A finding for each field that the file would take from other managers.
   *
   * @param free the fields that may be taken all the same
   */
  static List<Finding> conflicts(Shaped file, List<Manager> conflicts, FieldSet free) {
    Map<FieldPath, Set<String>> owners = new LinkedHashMap<>();
    for (Manager owner : conflicts) {
      List<FieldPath> paths = new ArrayList<>();
      addPaths(owner.fields().minus(free), file, FieldPath.of(), paths);
      for (FieldPath path : paths) {
        owners
            .computeIfAbsent(path, unused -> new LinkedHashSet<>())
            .add(Words.quote(owner.name()));
      }
    }
    return owners.entrySet().stream()
        .map(
            field ->
                Rule.APPLY_CONFLICT.about(
                    field.getKey(),
                    "the file changes a value that belongs to field manager "
                        + String.join(" and ", field.getValue())))
        .toList();
  }

  private static void addPaths(FieldSet set, Shaped file, FieldPath path, List<FieldPath> paths) {
    if (set.member()) {
      paths.add(path);
    } else if (!set.isEmpty()) {
      int index = 0;
      for (Map.Entry<Step, Shaped> part : file.parts().entrySet()) {
        Step step = part.getKey();
        addPaths(set.below(step), part.getValue(), step.from(path, index++), paths);
      }
    }
  }

  /**
   * The nulls that are left. Other requests drop a null that has no default; a server-side apply
   * keeps it, and validation then finds a value of the wrong type.
   */
  static List<Finding> nulls(Shaped merged, Shaped file) {
    List<Finding> findings = new ArrayList<>();
    addNulls(merged, file, FieldPath.of(), findings);
    return findings;
  }

  private static void addNulls(Shaped merged, Shaped file, FieldPath path, List<Finding> findings) {
    Schema schema = merged.schema();
    if (path.equals(METADATA)) {
      return;
    }
    if (merged.value().isNull()
        && !schema.is(Schema.Trait.NULLABLE)
        && schema.defaultValue().isEmpty()) {
      findings.add(nullAt(path, file));
    }
    Map<Step, Shaped> sent = file.parts();
    if (merged.isGranular()) {
      int index = 0;
      for (Map.Entry<Step, Shaped> part : merged.parts().entrySet()) {
        Step step = part.getKey();
        Shaped twin = sent.getOrDefault(step, Shaped.ABSENT);
        addNulls(part.getValue(), twin, step.from(path, index++), findings);
      }
    } else {
      addNullsWithinAtomic(merged, path, findings);
    }
  }

  /** An atomic value is the file's own, or was admitted before. */
  private static void addNullsWithinAtomic(Shaped value, FieldPath path, List<Finding> findings) {
    for (int i = 0; value.value().isArray() && i < value.value().size(); i++) {
      var item = new Shaped(value.schema().item(), value.value().get(i));
      // A null item is refused in any request, which admission reports.
      if (!item.value().isNull()) {
        addNulls(item, item, path.item(i), findings);
      }
    }
    for (Map.Entry<String, JsonNode> field : value.value().properties()) {
      var step = new Step.Field(field.getKey());
      var part = new Shaped(Shaped.schemaAt(value.schema(), step), field.getValue());
      addNulls(part, part, path.field(field.getKey()), findings);
    }
  }

  private static Finding nullAt(FieldPath path, Shaped file) {
    if (file.value().isNull()) {
      return Rule.APPLY_REFUSED
          .about(path, "is null, which a server-side apply does not read as absent")
          .withRemedy("Leave the field out, or give it a value.");
    }
    return Rule.APPLY_REFUSED
        .about(path, "loses all its entries, which a server-side apply turns into a null")
        .withRemedy(
            file.value().isMissingNode()
                ? "Another manager keeps the emptied field. Remove it with kubectl patch."
                : "Leave the field out, rather than write it empty.");
  }
}
