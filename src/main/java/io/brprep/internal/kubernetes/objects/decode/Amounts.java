package io.brprep.internal.kubernetes.objects.decode;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.objects.Compute;
import io.brprep.internal.kubernetes.values.Quantity;
import java.util.Map;
import java.util.TreeMap;

/** Converts amounts of CPU, memory and other resources. */
public final class Amounts {
  private Amounts() {}

  /** The requests and limits in a container's {@code resources}. */
  public static Compute compute(Cursor resources) {
    return new Compute(
        resources.path(),
        quantities(resources.field("requests")),
        quantities(resources.field("limits")));
  }

  /** By resource name. One that is no quantity is left out. */
  public static Map<String, Quantity> quantities(Cursor amounts) {
    Map<String, Quantity> quantities = new TreeMap<>();
    for (Map.Entry<String, JsonNode> amount : amounts.node().properties()) {
      amounts.field(amount).quantity().ifPresent(value -> quantities.put(amount.getKey(), value));
    }
    return quantities;
  }
}
