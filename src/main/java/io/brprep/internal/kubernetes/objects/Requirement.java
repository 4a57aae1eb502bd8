package io.brprep.internal.kubernetes.objects;

import com.google.common.collect.Iterables;
import com.google.common.primitives.Longs;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One expression of a label or node selector. */
public record Requirement(String key, String operator, List<String> values) {
  public static boolean allMet(List<Requirement> requirements, Map<String, String> labels) {
    return Iterables.all(requirements, each -> each.isMet(labels.get(each.key)));
  }

  private boolean isMet(@Nullable String label) {
    return switch (operator) {
      case "In" -> label != null && values.contains(label);
      case "NotIn" -> label == null || !values.contains(label);
      case "Exists" -> label != null;
      case "DoesNotExist" -> label == null;
      case "Gt" -> label != null && compare(label) > 0;
      case "Lt" -> label != null && compare(label) < 0;
      default -> false;
    };
  }

  /** Zero, which meets neither operator, unless both sides are integers. */
  private int compare(String label) {
    Long actual = Longs.tryParse(label);
    Long bound = values.size() == 1 ? Longs.tryParse(values.get(0)) : null;
    return actual == null || bound == null ? 0 : actual.compareTo(bound);
  }
}
