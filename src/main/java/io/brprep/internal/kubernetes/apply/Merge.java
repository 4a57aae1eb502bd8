package io.brprep.internal.kubernetes.apply;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** The edits of a tree that a server-side apply is made of. */
final class Merge {
  private Merge() {}

  /** The file laid over the stored value. Nothing is deleted, not even by a null. */
  static JsonNode overlay(Shaped stored, Shaped file) {
    if (file.value().isMissingNode()) {
      return stored.value();
    }
    Map<Step, Shaped> old = stored.parts();
    boolean alike = file.isGranular() && file.value().isArray() == stored.value().isArray();
    if (old.isEmpty() || !(alike || file.value().isNull())) {
      return file.value();
    }
    Map<Step, Shaped> sent = file.parts();
    Map<Step, JsonNode> merged = new LinkedHashMap<>();
    for (Step step : interleaved(old.keySet(), sent.keySet())) {
      merged.put(
          step,
          overlay(old.getOrDefault(step, Shaped.ABSENT), sent.getOrDefault(step, Shaped.ABSENT)));
    }
    return stored.madeOf(merged);
  }

  /**
   * The file's items in the file's order, and the other stored ones near where they were. The order
   * matters: that of the sites decides which one is promoted.
   */
  private static Set<Step> interleaved(Set<Step> stored, Set<Step> file) {
    Set<Step> order = new LinkedHashSet<>();
    Iterator<Step> unplaced = file.iterator();
    Iterator<Step> shared = file.stream().filter(stored::contains).iterator();
    Step nextShared = shared.hasNext() ? shared.next() : null;
    for (Step step : stored) {
      if (!file.contains(step)) {
        order.add(step);
      } else if (step.equals(nextShared)) {
        while (!order.contains(step)) {
          order.add(unplaced.next());
        }
        nextShared = shared.hasNext() ? shared.next() : null;
      }
    }
    unplaced.forEachRemaining(order::add);
    return order;
  }

  /** The value without these paths. As on the server, a container that is left empty is null. */
  static JsonNode without(Shaped value, FieldSet paths) {
    if (paths.children().isEmpty() || !value.value().isContainerNode()) {
      return value.value();
    }
    Map<Step, JsonNode> kept = new LinkedHashMap<>();
    value
        .parts()
        .forEach(
            (step, part) -> {
              if (!paths.below(step).member()) {
                kept.put(step, without(part, paths.below(step)));
              }
            });
    return kept.isEmpty() ? NullNode.getInstance() : value.madeOf(kept);
  }

  /**
   * Deletes what the applying manager set last time, unless somebody owns it now.
   *
   * @param last what it owned before
   * @param owned what any manager owns, the applying one by its new file
   */
  static JsonNode pruned(Shaped merged, FieldSet last, FieldSet owned) {
    FieldSet all = present(merged, merged.value());
    FieldSet mine = Fields.withParents(last, merged.schema());
    FieldSet unowned =
        all.minus(present(merged, without(merged, mine)))
            .minus(Fields.withParents(owned, merged.schema()));
    // What nobody ever owned, such as a default, goes only together with its parent.
    FieldSet gone = all.minus(present(merged, without(merged, unowned))).intersection(mine);
    return without(merged, gone);
  }

  private static FieldSet present(Shaped like, JsonNode value) {
    return Fields.withParents(Fields.setBy(like.holding(value)), like.schema());
  }
}
