package io.brprep.internal.bloodraven.change;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.bloodraven.admission.FieldDescriptions;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.core.FieldPath;
import io.brprep.testing.Command;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** It stands beside the {@link CostTable}, which it holds the sentences on costs against. */
class FieldDescriptionsTest {
  @ParameterizedTest
  @EnumSource
  void everyFieldHasAMeaningAndTheCostOfItsRow(Generation generation) {
    FieldDescriptions descriptions = FieldDescriptions.of(generation);

    assertThat(printed(generation))
        .hasSizeGreaterThan(200)
        .allSatisfy(
            (field, description) -> {
              assertThat(descriptions.meaningRow(field)).as("%s", field).isPresent();
              assertThat(descriptions.costRow(field).map("spec."::concat))
                  .as("%s", field)
                  .isEqualTo(CostTable.row(field));
              assertThat(description).matches("[A-Z].*\\.");
            });
  }

  @Test
  void noRowIsUnused() {
    Set<String> meanings = new TreeSet<>();
    Set<String> usedMeanings = new TreeSet<>();
    Set<String> costs = new TreeSet<>();
    for (Generation generation : Generation.values()) {
      FieldDescriptions descriptions = FieldDescriptions.of(generation);
      meanings.addAll(descriptions.meaningRows());
      descriptions.costRows().forEach(row -> costs.add("spec." + row));
      for (FieldPath field : printed(generation).keySet()) {
        descriptions.meaningRow(field).ifPresent(usedMeanings::add);
      }
    }

    assertThat(usedMeanings).containsExactlyInAnyOrderElementsOf(meanings);
    assertThat(costs).containsExactlyInAnyOrderElementsOf(CostTable.ROWS.keySet());
  }

  @ParameterizedTest
  @CsvSource({"V1_6, has no effect", "V1_8, grows the claim"})
  void aCostIsThatOfTheGeneration(Generation generation, String cost) {
    FieldPath size = FieldPath.of("spec", "sites").item(0).field("storage").field("size");

    assertThat(printed(generation).get(size))
        .startsWith("The size of the data volume")
        .contains(cost);
  }

  /** The description of each field in what --schema prints. */
  private static Map<FieldPath, String> printed(Generation generation) {
    JsonNode schema =
        Command.in(Path.of("")).run("--schema", "--operator-version", generation.label()).json();
    Map<FieldPath, String> descriptions = new LinkedHashMap<>();
    add(schema.at("/properties/spec"), FieldPath.of("spec"), descriptions);
    return descriptions;
  }

  private static void add(JsonNode schema, FieldPath field, Map<FieldPath, String> descriptions) {
    descriptions.put(field, schema.path("description").asText());
    schema
        .path("properties")
        .forEachEntry((name, inner) -> add(inner, field.field(name), descriptions));
    if (schema.path("items").has("properties")) {
      add(schema.get("items"), field.item(0), descriptions);
    }
  }
}
