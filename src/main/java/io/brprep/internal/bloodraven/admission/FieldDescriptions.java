package io.brprep.internal.bloodraven.admission;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Resources;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What each field of the spec means and what an edit to it costs, for an editor to show. */
public final class FieldDescriptions {
  /** Their cost is that of the list or of an item as a whole, and not of the fields inside. */
  private static final Set<String> WHOLE_ONLY = Set.of("sites", "sites[]");

  private static final Map<Generation, FieldDescriptions> OF_GENERATION =
      Maps.toMap(List.of(Generation.values()), FieldDescriptions::new);

  private final Map<String, String> meanings;
  private final Map<String, String> costs;

  private FieldDescriptions(Generation generation) {
    meanings = table("field-meanings.txt", generation);
    costs = table("field-costs.txt", generation);
  }

  public static FieldDescriptions of(Generation generation) {
    return requireNonNull(OF_GENERATION.get(generation));
  }

  /** The meaning, and then the cost if all edits to the field have one. */
  String describe(FieldPath field) {
    return Stream.concat(
            meaningRow(field).map(meanings::get).stream(), costRow(field).map(costs::get).stream())
        .collect(joining(" "));
  }

  /** The longest end of the field's path that has a meaning. */
  public Optional<String> meaningRow(FieldPath field) {
    String end = field.shape().replace("[]", "");
    while (!meanings.containsKey(end)) {
      int dot = end.indexOf('.');
      if (dot < 0) {
        return Optional.empty();
      }
      end = end.substring(dot + 1);
    }
    return Optional.of(end);
  }

  /** The field, or the nearest block around it, that has a cost. */
  public Optional<String> costRow(FieldPath field) {
    String own = field.shape().replaceFirst("^spec\\.", "");
    if (costs.containsKey(own)) {
      return Optional.of(own);
    }
    Optional<String> above = Optional.empty();
    if (field instanceof FieldPath.Field named) {
      above = costRow(named.parent());
    } else if (field instanceof FieldPath.Item item) {
      above = costRow(item.parent());
    }
    return above.filter(row -> !WHOLE_ONLY.contains(row));
  }

  public Set<String> meaningRows() {
    return meanings.keySet();
  }

  public Set<String> costRows() {
    return costs.keySet();
  }

  private static Map<String, String> table(String name, Generation generation) {
    ImmutableMap.Builder<String, String> rows = ImmutableMap.builder();
    for (String line : Resources.text(FieldDescriptions.class, name).lines().toList()) {
      String row = line.replaceFirst("^" + Pattern.quote(generation.label() + ": "), "");
      boolean ofAnotherGeneration = row.matches("[0-9.]+: .*");
      if (!row.isBlank() && !row.startsWith("#") && !ofAnotherGeneration) {
        List<String> columns = Splitter.on(" | ").splitToList(row);
        Splitter.on(' ').split(columns.get(0)).forEach(key -> rows.put(key, columns.get(1)));
      }
    }
    return rows.buildOrThrow();
  }
}
