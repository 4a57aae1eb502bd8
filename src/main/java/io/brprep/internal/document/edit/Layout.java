package io.brprep.internal.document.edit;

import io.brprep.internal.document.Documents;
import java.util.List;
import java.util.NavigableMap;

/**
 * How the text between two {@code ---} lines is laid out.
 *
 * @param roots one for a YAML document, and perhaps several for JSON
 * @param comments by the offset at which each begins
 */
public record Layout(
    String text, boolean json, List<Span> roots, NavigableMap<Integer, String> comments) {
  /** Reads a text that {@link Documents} has read without a fault. */
  public static Layout of(String text) {
    return JsonLayout.read(text).orElseGet(() -> YamlLayout.read(text));
  }
}
