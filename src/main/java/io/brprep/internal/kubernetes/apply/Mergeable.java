package io.brprep.internal.kubernetes.apply;

import io.brprep.internal.core.FieldPath;
import io.brprep.internal.kubernetes.schema.Schema.Trait;
import io.brprep.internal.kubernetes.schema.Type;
import java.util.Map;

/** What must hold before a server-side apply can be worked out. */
final class Mergeable {
  private Mergeable() {}

  /** Every list and map in the value is of a type that brprep can merge. */
  static void requireKnownTypes(Shaped value, FieldPath path) throws CannotMergeException {
    boolean setOfContainers =
        value.schema().is(Trait.SET)
            && (value.schema().item().type() == Type.OBJECT
                || value.schema().item().type() == Type.LIST);
    if (value.schema().is(Trait.UNMERGEABLE) || setOfContainers) {
      throw new CannotMergeException(path, "brprep cannot merge this list type or map type");
    }
    int index = 0;
    for (Map.Entry<Step, Shaped> part : value.parts().entrySet()) {
      requireKnownTypes(part.getValue(), part.getKey().from(path, index++));
    }
  }

  /**
   * The stored value divides into the parts that its managers own. It does not if the cluster's
   * definition has other list types than the one that brprep was given.
   */
  static void requireOwnable(Shaped stored, FieldSet owned, FieldPath path)
      throws CannotMergeException {
    if (!stored.hasDistinctItems()) {
      throw new CannotMergeException(path, "a stored list has a repeat, or an item without a key");
    }
    if (stored.value().isContainerNode()
        && !owned.children().keySet().stream().allMatch(step -> leadsInto(stored, step))) {
      throw new CannotMergeException(
          path,
          "the stored owners show another list type than this definition; pass the cluster's with"
              + " --crd");
    }
    int index = 0;
    for (Map.Entry<Step, Shaped> part : stored.parts().entrySet()) {
      Step step = part.getKey();
      requireOwnable(part.getValue(), owned.below(step), step.from(path, index++));
    }
  }

  private static boolean leadsInto(Shaped value, Step step) {
    if (step instanceof Step.Keyed item) {
      return value.schema().is(Trait.KEYED)
          && item.keys()
              .propertyStream()
              .map(Map.Entry::getKey)
              .allMatch(value.schema().keys()::contains);
    }
    return step instanceof Step.Element
        ? value.schema().is(Trait.SET)
        : value.value().isObject() && value.isGranular();
  }

  /** Whether every list in a file can be merged. If not, the server refuses the file. */
  static boolean hasDistinctItems(Shaped file) {
    return file.hasDistinctItems()
        && file.parts().values().stream().allMatch(Mergeable::hasDistinctItems);
  }
}
