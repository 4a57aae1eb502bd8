package io.brprep.internal.bloodraven.admission;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.core.Located;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.schema.Schema;
import java.util.ArrayList;
import java.util.List;

/** Finds the numbers that are too large for the 32 bits in which the operator keeps them. */
public final class Int32Fields {
  private Int32Fields() {}

  /** The numbers in a spec that their fields' own bounds do not already refuse. */
  public static List<Located<Long>> overflowing(Cursor spec, Generation generation) {
    List<Located<Long>> found = new ArrayList<>();
    if (hasLargeNumber(spec.node())) {
      collect(Bundled.schema(generation).at("spec"), spec, found);
    }
    return List.copyOf(found);
  }

  /** Spares nearly every group the walk beside its schema. */
  private static boolean hasLargeNumber(JsonNode value) {
    for (JsonNode child : value) {
      if (hasLargeNumber(child)) {
        return true;
      }
    }
    return isLarge(value);
  }

  private static void collect(Schema schema, Cursor value, List<Located<Long>> found) {
    if (schema.format().equals("int32") && isLarge(value.node())) {
      found.add(value.locate(value.node().longValue()));
    }
    value.items().forEach(item -> collect(schema.item(), item, found));
    value
        .fields()
        .forEach((name, field) -> schema.field(name).ifPresent(its -> collect(its, field, found)));
  }

  private static boolean isLarge(JsonNode value) {
    return value.isIntegralNumber()
        && value.canConvertToLong()
        && value.longValue() > Integer.MAX_VALUE;
  }
}
