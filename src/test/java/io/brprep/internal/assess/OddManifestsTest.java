package io.brprep.internal.assess;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.assess.evidence.GateTerms;
import io.brprep.internal.assess.result.GroupResult;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.testing.Definitions;
import io.brprep.testing.Sample;
import io.brprep.testing.Scenario;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class OddManifestsTest {
  private static final int MANY = 20_000;
  private static final int ROUNDS = 3;
  private static final GateTerms TERMS = GateTerms.of(Optional.empty());
  private static final JsonNode ODD_VALUES =
      Sample.yaml(
          """
          [null, true, 0, -1, 0.5, 1.0e+300, 9223372036854775807, "", " ", iad, "%s $1 \\\\ (", "\\0\\U0001F600",
           9999999h, -5m, 1e999, "@", "+999999999-12-31T23:59:59Z", [], [null], [[], 1, iad], [{}, {}], {}, {"": null},
           {name: {}}]
          """);
  private static final String BUSY_STATUS =
      """
      status.conditions=[{type: Degraded, status: "True", reason: WorkloadSelectorMismatch, message: dub}];
      status.<lastFailover,lastFailover.time>="2027-01-01T00:00:00Z"; status.plannedFailoverHold.runID=a;
      status.encryptionAtRest.sites=[{name: dub, phase: Sealed, keyringSecret: keys, unsealReason: Rotation}];
      status.restoreReclones.pending=[reader]; status.restoreInPlace.confirmTokenUsed="2026-01-01T00:00:00Z"
      """;

  /**
   * Every place gets a value by turns: in a file, in a file against a group, and in a stored group.
   */
  @ParameterizedTest
  @EnumSource
  void anyValueAnywhereGivesAReport(Generation generation) {
    Sample whole =
        new Scenario(generation)
            .then(good -> new Sample(generation, Definitions.richGroup(generation)))
            .then("on iad;" + BUSY_STATUS)
            .group();
    List<String> places =
        Stream.concat(
                Stream.of("metadata.annotations"),
                Stream.of("spec", "status").flatMap(root -> places(root, whole.tree().get(root))))
            .toList();
    for (int seed = 0; seed < ROUNDS * places.size(); seed++) {
      var random = new Random(seed * 7919L);
      String place = places.get(seed % places.size());
      JsonNode value = ODD_VALUES.get(random.nextInt(ODD_VALUES.size()));
      Sample odd = whole.with(place, value);
      Scenario run =
          new Scenario(generation)
              .gated(TERMS)
              .then(random.nextBoolean() ? "--target-image 9.7.2" : "");
      int turn = seed / places.size() % 3;

      assertThatCode(
              () -> {
                switch (turn) {
                  case 0 -> run.then(good -> odd).offline();
                  case 1 -> run.then(good -> whole).then("applied; =>").then(file -> odd).offline();
                  default ->
                      run.then(good -> odd)
                          .then("hide CustomResourceDefinition; =>")
                          .then(file -> whole)
                          .live();
                }
              })
          .as("seed %d: %s=%s", seed, place, value)
          .doesNotThrowAnyException();
    }
  }

  /** Work that grew with the product of sites and edits would not end here. */
  @Test
  void manySitesAndManyKeysAreComparedAndNotPlanned() {
    GroupResult report = editOfEverySite(MANY);

    assertThat(report.change().orElseThrow().fields()).hasSize(3 * MANY);
    assertThat(report.plan()).isEmpty();
    assertThat(report.skips()).anyMatch(skip -> skip.toString().contains("more than 256 sites"));
  }

  @Test
  void farMoreSitesThanTheServerAdmitsAreStillPlanned() {
    GroupResult report = editOfEverySite(256);

    assertThat(report.plan().orElseThrow().steps()).hasSize(256 + 1);
    assertThat(report.plan().orElseThrow().successor()).contains("s0");
  }

  private static GroupResult editOfEverySite(int sites) {
    return new Scenario(Generation.V1_6)
        .then(good -> huge(good, sites, "1"))
        .then("on s7; --admission core; =>")
        .then(file -> huge(file, sites, "2"))
        .gated(TERMS)
        .offline();
  }

  /** Every site overrides one key, and every key and label has this value. */
  private static Sample huge(Sample group, int count, String value) {
    ArrayNode sites = group.tree().arrayNode();
    ObjectNode settings = group.tree().objectNode();
    for (int i = 0; i < count; i++) {
      settings.put("loose-k" + i, value);
      sites.addObject().put("name", "s" + i).putObject("mysqlConf").put("loose-k" + i, value);
    }
    return group
        .with("spec.sites", sites)
        .with("spec.mysqlConf", settings)
        .with("spec.podLabels", settings);
  }

  private static Stream<String> places(String path, JsonNode node) {
    Stream<String> below =
        node.isArray()
            ? IntStream.range(0, node.size())
                .boxed()
                .flatMap(i -> places(path + "." + i, node.get(i)))
            : node.propertyStream()
                .flatMap(field -> places(path + "." + field.getKey(), field.getValue()));
    return Stream.concat(Stream.of(path), below);
  }
}
