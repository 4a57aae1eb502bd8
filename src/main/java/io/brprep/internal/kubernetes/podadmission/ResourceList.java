package io.brprep.internal.kubernetes.podadmission;

import com.google.common.collect.ImmutableSortedMap;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.objects.decode.Amounts;
import io.brprep.internal.kubernetes.values.Quantity;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;

/**
 * Exact quantities by resource name. An amount of zero differs from an absent one: it meets a quota
 * that demands a value, and it keeps a default from being filled in.
 */
public record ResourceList(Map<String, Quantity> byName) {
  public static final ResourceList NONE = new ResourceList(Map.of());

  public ResourceList {
    byName = ImmutableSortedMap.copyOf(byName);
  }

  /** Reads a map of quantities, leaving out any value that is none. */
  public static ResourceList from(Cursor map) {
    return new ResourceList(Amounts.quantities(map));
  }

  public Set<String> names() {
    return byName.keySet();
  }

  public boolean has(String name) {
    return byName.containsKey(name);
  }

  public Optional<Quantity> get(String name) {
    return Optional.ofNullable(byName.get(name));
  }

  Quantity orZero(String name) {
    return byName.getOrDefault(name, Quantity.ZERO);
  }

  ResourceList plus(ResourceList other) {
    return merge(other, (mine, theirs) -> new Quantity(mine.amount().add(theirs.amount())));
  }

  /** No amount falls below zero. */
  ResourceList minus(ResourceList other) {
    Map<String, Quantity> left = new HashMap<>(byName);
    left.replaceAll(
        (name, mine) ->
            new Quantity(mine.amount().subtract(other.orZero(name).amount()).max(BigDecimal.ZERO)));
    return new ResourceList(left);
  }

  ResourceList max(ResourceList other) {
    return merge(other, (mine, theirs) -> theirs.isAbove(mine) ? theirs : mine);
  }

  /** These amounts, and the default for each resource that they leave out. */
  ResourceList withDefaults(ResourceList defaults) {
    return merge(defaults, (mine, theirs) -> mine);
  }

  private ResourceList merge(ResourceList other, BinaryOperator<Quantity> both) {
    Map<String, Quantity> merged = new HashMap<>(byName);
    other.byName.forEach((name, amount) -> merged.merge(name, amount, both));
    return new ResourceList(merged);
  }

  /** An amount as a manifest would have it, such as 16Gi or 2.5. */
  static String show(String resource, Quantity quantity) {
    BigDecimal amount = quantity.amount();
    if (resource.contains("memory")
        || resource.contains("storage")
        || resource.contains("hugepages-")) {
      for (int power = 4; power > 0; power--) {
        BigDecimal[] parts = amount.divideAndRemainder(BigDecimal.valueOf(1L << (10 * power)));
        if (parts[0].signum() > 0 && parts[1].signum() == 0) {
          return parts[0].toBigInteger() + "" + "KMGT".charAt(power - 1) + "i";
        }
      }
    }
    return amount.toPlainString();
  }
}
