package io.brprep.internal.output;

import com.google.common.base.Strings;
import java.util.ArrayList;
import java.util.List;

/** Aligns cells as kubectl does, with three spaces between columns. */
final class Columns {
  private static final int GAP = 3;

  private Columns() {}

  /** The rows must be equally long. The last column is not padded. */
  static List<String> aligned(List<List<String>> rows) {
    int[] widths = new int[rows.get(0).size()];
    for (List<String> row : rows) {
      for (int i = 0; i < widths.length; i++) {
        widths[i] = Math.max(widths[i], row.get(i).length());
      }
    }
    List<String> lines = new ArrayList<>();
    for (List<String> row : rows) {
      var line = new StringBuilder();
      for (int i = 0; i < widths.length - 1; i++) {
        line.append(Strings.padEnd(row.get(i), widths[i] + GAP, ' '));
      }
      lines.add(line.append(row.get(widths.length - 1)).toString());
    }
    return lines;
  }
}
