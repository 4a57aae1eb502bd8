package io.brprep.internal.kubernetes.apply;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.kubernetes.schema.Defaults;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Tells hand edits by their owners. A field was edited by hand if it belongs neither to whoever
 * applies the file nor to the manager that owns most of the object, which made or delivers it.
 */
final class HandOwned {
  private HandOwned() {}

  /**
   * The stored object, with the proposal's values wherever it was edited by hand. What still
   * differs from the proposal is then the file's own edit.
   */
  static Optional<JsonNode> leftOut(
      Owned stored, JsonNode proposal, Target target, Predicate<Manager> appliesTheFile) {
    Optional<Manager> largest =
        stored.managers().stream().max(Comparator.comparingInt(target::shareOf));
    if (largest.isEmpty()) {
      return Optional.empty();
    }
    Predicate<Manager> delivers = appliesTheFile.or(largest.get()::equals);
    FieldSet byHand = stored.fieldsOf(delivers.negate()).minus(stored.fieldsOf(delivers));
    Shaped proposed = stored.object().holding(Defaults.apply(target.schema(), proposal));
    return Optional.of(replaced(stored.object(), proposed, byHand));
  }

  private static JsonNode replaced(Shaped stored, Shaped proposed, FieldSet byHand) {
    if (byHand.isEmpty()) {
      return stored.value();
    }
    if (!stored.isGranular() || (byHand.member() && proposed.value().isMissingNode())) {
      return proposed.value();
    }
    Map<Step, Shaped> theirs = proposed.parts();
    Map<Step, JsonNode> parts = new LinkedHashMap<>();
    stored
        .parts()
        .forEach(
            (step, part) ->
                parts.put(
                    step,
                    replaced(part, theirs.getOrDefault(step, Shaped.ABSENT), byHand.below(step))));
    parts.values().removeIf(JsonNode::isMissingNode);
    return stored.madeOf(parts);
  }
}
