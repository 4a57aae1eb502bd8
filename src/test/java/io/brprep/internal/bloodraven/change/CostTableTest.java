package io.brprep.internal.bloodraven.change;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import io.brprep.internal.assess.result.GroupResult;
import io.brprep.internal.bloodraven.admission.Bundled;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.kubernetes.schema.Schema;
import io.brprep.internal.kubernetes.schema.Type;
import io.brprep.testing.Scenario;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class CostTableTest {
  /**
   * A row covers the fields below it, so a new field would inherit a cost that nobody chose for it.
   * It fails here until it is listed under the row that is right for it.
   */
  @Test
  void everyFieldOfBothGenerationsWasGivenItsRow() throws IOException {
    Set<String> actual = new TreeSet<>();
    fields()
        .filter(field -> field.getValue().fields().isEmpty())
        .map(Map.Entry::getKey)
        .forEach(field -> actual.add(CostTable.row(field).orElse("no row") + ": " + field.shape()));

    assertThat(actual).hasSizeGreaterThan(200).containsExactlyInAnyOrderElementsOf(listed());
  }

  private static List<String> listed() throws IOException {
    List<String> listed = new ArrayList<>();
    for (String line :
        Resources.readLines(Resources.getResource(CostTableTest.class, "rows.txt"), UTF_8)) {
      if (!line.startsWith("#")) {
        List<String> words = Splitter.on(' ').splitToList(line);
        String row = "spec." + words.get(0);
        words.stream()
            .skip(1)
            .forEach(below -> listed.add(row + ": " + row + (below.equals("=") ? "" : below)));
      }
    }
    return listed;
  }

  @Test
  void everyRowIsForAFieldOfSomeGeneration() {
    assertThat(CostTable.ROWS.keySet())
        .isNotEmpty()
        .isSubsetOf(fields().map(field -> field.getKey().shape()).toList());
  }

  /** A watch ends as unverified for these, so a field joins them only by somebody's choice. */
  @Test
  void everyFieldHasAWitnessButThoseListedHere() {
    assertThat(
            fields()
                .filter(field -> field.getValue().fields().isEmpty())
                .map(Map.Entry::getKey)
                .filter(field -> Witness.ofField(field.toString()).contains(Witness.NONE))
                .map(field -> CostTable.row(field).orElse(field.shape()))
                .distinct())
        .containsExactlyInAnyOrder(
            "spec.backup.schedules",
            "spec.initFromBackup",
            "spec.serviceTemplate",
            "spec.serviceTemplate.type",
            "spec.sites[].serverID",
            "spec.sites[].serviceTemplate",
            "spec.sites[].serviceTemplate.type",
            "spec.sites[].taintNodeSelector");
  }

  @Test
  void aBlockHasTheWitnessesOfItsFieldsAndAnUnknownFieldHasNone() {
    assertThat(Witness.ofField("spec.encryptionAtRest")).contains(Witness.SEALED_KEYRINGS);
    assertThat(Witness.ofField("spec.sites[3]")).containsExactly(Witness.NEW_POD);
    assertThat(Witness.ofField("spec.sites[3].tier")).containsExactly(Witness.NONE);
    assertThat(Witness.ofField("spec.imagePolicy")).containsExactly(Witness.NONE);
  }

  @Test
  void aNewFieldOfASiteOrOfTheSpecInheritsNoRow() {
    assertThat(CostTable.row(FieldPath.of("spec", "tier"))).isEmpty();
    assertThat(CostTable.row(FieldPath.of("spec", "sites").item(0).field("tier"))).isEmpty();
  }

  @ParameterizedTest
  @CsvFileSource(resources = "costs.txt", delimiter = '|', quoteCharacter = '`')
  void theClassOfAnEditAndWhoRestarts(String script, String changeClass, String drifted) {
    Scenario.expect(
        script,
        run -> {
          GroupResult report = run.offline();
          Change change = report.change().orElseThrow();
          assertThat(change.fields())
              .allSatisfy(field -> assertThat(field.cost().reason()).isNotBlank());
          assertThat(report.plan().isPresent()).isEqualTo(!change.drifted().isEmpty());
          return change.worst().map(ChangeClass::id).orElse("none")
              + ": "
              + Scenario.line(change.drifted().stream());
        },
        changeClass + ": " + drifted.replace("all", "iad pdx reader"));
  }

  private static Stream<Map.Entry<FieldPath, Schema>> fields() {
    return Arrays.stream(Generation.values())
        .flatMap(generation -> below(FieldPath.of("spec"), Bundled.schema(generation).at("spec")));
  }

  private static Stream<Map.Entry<FieldPath, Schema>> below(FieldPath path, Schema schema) {
    Stream<Map.Entry<FieldPath, Schema>> inside =
        schema.type() == Type.LIST
            ? below(path.item(0), schema.item())
            : schema.fields().entrySet().stream()
                .flatMap(field -> below(path.field(field.getKey()), field.getValue()));
    return Stream.concat(Stream.of(Map.entry(path, schema)), inside);
  }
}
