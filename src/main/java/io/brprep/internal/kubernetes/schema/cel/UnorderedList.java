package io.brprep.internal.kubernetes.schema.cel;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;

/** A set or a keyed list, whose items {@code ==} and {@code +} pair by identity, not position. */
final class UnorderedList extends AbstractList<Object> {
  private final List<Object> items;
  private final List<String> keys;

  /** Without {@code keys}, an item is its own identity. */
  UnorderedList(List<Object> items, List<String> keys) {
    this.items = items;
    this.keys = keys;
  }

  @Override
  public Object get(int index) {
    return items.get(index);
  }

  @Override
  public int size() {
    return items.size();
  }

  /** Whether each of the others has a twin here that is equal to it. */
  boolean holdsAll(List<?> others, BiPredicate<Object, Object> equal) {
    Map<Object, Object> twins = byIdentity(items);
    for (Object other : others) {
      Object twin = twins.get(identity(other));
      if (twin == null || !equal.test(twin, other)) {
        return false;
      }
    }
    return true;
  }

  /** Each of the others replaces its twin, or is appended. */
  UnorderedList merge(List<?> others) {
    Map<Object, Object> merged = byIdentity(items);
    merged.putAll(byIdentity(others));
    return new UnorderedList(new ArrayList<>(merged.values()), keys);
  }

  private Map<Object, Object> byIdentity(List<?> list) {
    Map<Object, Object> indexed = new LinkedHashMap<>();
    list.forEach(item -> indexed.put(identity(item), item));
    return indexed;
  }

  private Object identity(Object item) {
    return !keys.isEmpty() && item instanceof Map<?, ?> fields
        ? keys.stream().map(key -> Optional.ofNullable(fields.get(key))).toList()
        : item;
  }
}
