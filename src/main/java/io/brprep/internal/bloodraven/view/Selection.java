package io.brprep.internal.bloodraven.view;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.net.UrlEscapers;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.objects.Requirement;
import io.brprep.internal.kubernetes.objects.decode.Selectors;
import io.brprep.internal.kubernetes.values.Names;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * The part of a list that the API server is asked for, in the syntax of kubectl's {@code -l} and
 * {@code --field-selector}. An empty selector selects everything.
 *
 * @param sample if only a few items are needed, about how many
 * @param pruning the fields of each item that the caller has no use for
 */
public record Selection(String labels, String fields, OptionalInt sample, Pruning pruning) {
  public static final Selection ALL = byLabels("");

  public Selection(String labels, String fields) {
    this(labels, fields, OptionalInt.empty(), Pruning.NONE);
  }

  public static Selection byLabels(String selector) {
    return new Selection(selector, "");
  }

  public static Selection byFields(String selector) {
    return new Selection("", selector);
  }

  /**
   * Selections that together hold every object with one of these sets of labels, and perhaps more.
   * Each costs the server a pass over all objects, so sets with the same keys share one. A set that
   * is not valid is left out: no object has it, and the server would refuse the request.
   */
  public static List<Selection> covering(List<Map<String, String>> labelSets) {
    Map<Set<String>, Map<String, Set<String>>> valuesByKeys = new LinkedHashMap<>();
    for (Map<String, String> labels : labelSets) {
      if (labels.keySet().stream().allMatch(Names::isQualifiedName)
          && labels.values().stream().allMatch(Names::isLabelValue)) {
        Map<String, Set<String>> values =
            valuesByKeys.computeIfAbsent(labels.keySet(), keys -> new TreeMap<>());
        labels.forEach(
            (key, value) -> values.computeIfAbsent(key, unused -> new TreeSet<>()).add(value));
      }
    }
    return valuesByKeys.values().stream()
        .map(values -> values.entrySet().stream().map(Selection::requirement).collect(joining(",")))
        .map(Selection::byLabels)
        .toList();
  }

  public Selection sampled(int size) {
    return new Selection(labels, fields, OptionalInt.of(size), pruning);
  }

  public Selection without(Pruning unused) {
    return new Selection(labels, fields, sample, unused);
  }

  /** The selectors as a test of an object, for a source that has no API server to apply them. */
  public Predicate<JsonNode> filter() {
    List<Requirement> onLabels = Selectors.parse(labels);
    List<Requirement> onFields = Selectors.parse(fields);
    return object ->
        Requirement.allMet(onLabels, Cursor.at(object).get("metadata.labels").textMap())
            && onFields.stream()
                .allMatch(
                    field ->
                        Requirement.allMet(
                            List.of(field),
                            Map.of(field.key(), Cursor.at(object).get(field.key()).textOrEmpty())));
  }

  /** The query for one page. The token is empty for the first. */
  public String query(int pageSize, String continueToken) {
    return "?limit="
        + sample.orElse(pageSize)
        + parameter("labelSelector", labels)
        + parameter("fieldSelector", fields)
        + parameter("continue", continueToken);
  }

  private static String requirement(Map.Entry<String, Set<String>> label) {
    return label.getKey() + " in (" + String.join(",", label.getValue()) + ")";
  }

  private static String parameter(String name, String value) {
    return value.isEmpty()
        ? ""
        : "&" + name + "=" + UrlEscapers.urlFormParameterEscaper().escape(value);
  }
}
