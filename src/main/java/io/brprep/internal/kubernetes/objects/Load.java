package io.brprep.internal.kubernetes.objects;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import com.google.common.math.LongMath;
import io.brprep.internal.kubernetes.values.Quantity;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BinaryOperator;

/**
 * An amount of what the scheduler shares out: asked for by pods, or offered by a node.
 *
 * @param amounts by resource name, without zeros; CPU in thousandths, the rest in whole units
 */
public record Load(Map<String, Long> amounts) {
  public static final String CPU = "cpu";
  public static final String MEMORY = "memory";
  public static final String PODS = "pods";
  public static final Load NONE = new Load(Map.of());

  public Load {
    amounts = ImmutableSortedMap.copyOf(Maps.filterValues(amounts, amount -> amount > 0));
  }

  public static Load of(Map<String, Quantity> quantities) {
    Map<String, Long> amounts = new HashMap<>();
    quantities.forEach(
        (resource, amount) -> amounts.put(resource, amount.scaled(resource.equals(CPU) ? 3 : 0)));
    return new Load(amounts);
  }

  public long get(String resource) {
    return amounts.getOrDefault(resource, 0L);
  }

  public Load plus(Load other) {
    return merge(other, LongMath::saturatedAdd);
  }

  /** What is left, which for an overcommitted node is nothing rather than a debt. */
  public Load minus(Load other) {
    Map<String, Long> left = new HashMap<>(amounts);
    left.replaceAll((resource, amount) -> amount - other.get(resource));
    return new Load(left);
  }

  public Load max(Load other) {
    return merge(other, Math::max);
  }

  /** This load, with the other's amount for each resource that the other names. */
  public Load overriddenBy(Load other) {
    return merge(other, (mine, theirs) -> theirs);
  }

  private Load merge(Load other, BinaryOperator<Long> both) {
    if (amounts.isEmpty() || other.amounts.isEmpty()) {
      return amounts.isEmpty() ? other : this;
    }
    Map<String, Long> merged = new HashMap<>(amounts);
    other.amounts.forEach((resource, amount) -> merged.merge(resource, amount, both));
    return new Load(merged);
  }
}
