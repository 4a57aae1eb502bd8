package io.brprep.internal.kubernetes.apply;

import com.google.common.collect.Sets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BinaryOperator;

/**
 * A set of paths, as a tree. A path can be in the set without those below it, and the reverse.
 *
 * @param member whether the path that leads to this node is in the set
 * @param children the paths below it, by their next step; none of them is empty
 */
record FieldSet(boolean member, Map<Step, FieldSet> children) {
  static final FieldSet EMPTY = new FieldSet(false, Map.of());

  FieldSet {
    children = new LinkedHashMap<>(children);
    children.values().removeIf(FieldSet::isEmpty);
  }

  boolean isEmpty() {
    return !member && children.isEmpty();
  }

  int size() {
    return (member ? 1 : 0) + children.values().stream().mapToInt(FieldSet::size).sum();
  }

  FieldSet below(Step step) {
    return children.getOrDefault(step, EMPTY);
  }

  FieldSet below(String... fields) {
    FieldSet set = this;
    for (String field : fields) {
      set = set.below(new Step.Field(field));
    }
    return set;
  }

  FieldSet withRoot() {
    return new FieldSet(true, children);
  }

  FieldSet union(FieldSet other) {
    if (isEmpty() || other.isEmpty()) {
      return isEmpty() ? other : this;
    }
    Iterable<Step> steps = Sets.union(children.keySet(), other.children.keySet());
    return combine(member || other.member, steps, other, FieldSet::union);
  }

  FieldSet intersection(FieldSet other) {
    return other.isEmpty()
        ? EMPTY
        : combine(member && other.member, children.keySet(), other, FieldSet::intersection);
  }

  FieldSet minus(FieldSet other) {
    return other.isEmpty()
        ? this
        : combine(member && !other.member, children.keySet(), other, FieldSet::minus);
  }

  private FieldSet combine(
      boolean root, Iterable<Step> steps, FieldSet other, BinaryOperator<FieldSet> operation) {
    Map<Step, FieldSet> combined = new LinkedHashMap<>();
    for (Step step : steps) {
      combined.put(step, operation.apply(below(step), other.below(step)));
    }
    return new FieldSet(root, combined);
  }
}
