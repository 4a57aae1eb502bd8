package io.brprep.internal.kubernetes.apply;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.kubernetes.schema.Schema;
import java.util.LinkedHashMap;
import java.util.Map;

/** The field sets that values give. */
final class Fields {
  private Fields() {}

  /**
   * What a manager owns by applying a value: its leaves, map keys and list items. It does not own a
   * declared object for setting a field in it, but does for writing it empty or null.
   */
  static FieldSet setBy(Shaped applied) {
    Map<Step, FieldSet> children = new LinkedHashMap<>();
    applied
        .parts()
        .forEach(
            (step, part) -> {
              JsonNode value = part.value();
              boolean blank = value.isNull() || (value.isObject() && value.isEmpty());
              boolean owned = blank || !Shaped.declares(applied.schema(), step);
              children.put(step, owned ? setBy(part).withRoot() : setBy(part));
            });
    return new FieldSet(applied.isAtomic(), children);
  }

  /** Every path in a value. */
  static FieldSet in(Shaped value) {
    return changed(Shaped.ABSENT, value);
  }

  /** The paths that are new in {@code after}, or hold another value there. */
  static FieldSet changed(Shaped before, Shaped after) {
    Map<Step, Shaped> old = before.parts();
    Map<Step, FieldSet> children = new LinkedHashMap<>();
    after
        .parts()
        .forEach(
            (step, part) ->
                children.put(step, changed(old.getOrDefault(step, Shaped.ABSENT), part)));
    boolean comparedWhole =
        before.isAtomic() || after.isAtomic() || (old.isEmpty() && children.isEmpty());
    return new FieldSet(
        before.value().isMissingNode() || (comparedWhole && !before.value().equals(after.value())),
        children);
  }

  static FieldSet removed(Shaped before, Shaped after) {
    return in(before).minus(in(after));
  }

  /** The set, and each declared field that it has paths below. Pruning counts those as owned. */
  static FieldSet withParents(FieldSet set, Schema schema) {
    Map<Step, FieldSet> children = new LinkedHashMap<>();
    set.children()
        .forEach(
            (step, child) -> {
              FieldSet completed = withParents(child, Shaped.schemaAt(schema, step));
              children.put(step, Shaped.declares(schema, step) ? completed.withRoot() : completed);
            });
    return new FieldSet(set.member(), children);
  }
}
