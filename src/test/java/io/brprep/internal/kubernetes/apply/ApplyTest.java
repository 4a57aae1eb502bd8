package io.brprep.internal.kubernetes.apply;

import static io.brprep.testing.Sample.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.brprep.internal.bloodraven.admission.Bundled;
import io.brprep.internal.bloodraven.admission.crd.SuppliedDefinition;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.core.Finding;
import io.brprep.internal.kubernetes.apply.ApplyMethod.Basis;
import io.brprep.internal.kubernetes.apply.ApplyMethod.Mode;
import io.brprep.internal.kubernetes.schema.Schema;
import io.brprep.testing.Definitions;
import io.brprep.testing.Sample;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@link KubectlDifferentialIT} cannot ask kubectl: the choice of mode, Flux, and damage. */
class ApplyTest {
  private static final Schema SCHEMA = Bundled.schema(Generation.V1_8);
  private static final ApplyFlags UNSTATED = new ApplyFlags.Unstated();
  private static final ApplyFlags SERVER_SIDE = new ApplyFlags.ServerSide("kubectl", false);
  private static final Sample FILE =
      Sample.good(Generation.V1_8).with("spec.mysqlConf", "{a: '1', b: '1'}");
  private static final Sample STORED = FILE.with("spec.mysqlConf.c", "'1'");
  private static final String A_AND_B = "{'f:mysqlConf': {'f:a': {}, 'f:b': {}}}";
  private static final String C = "{'f:mysqlConf': {'f:c': {}}}";

  @Test
  void theManagerThatOwnsMostOfTheSpecIsAssumed() {
    Sample stored = managed(entry("tuner", "Apply", C), entry("gitops", "Apply", A_AND_B));

    Applied applied = apply(FILE.without("spec.mysqlConf.b"), stored, UNSTATED);

    assertThat(applied.method()).isEqualTo(ApplyMethod.serverSide(Basis.SIGNS, "gitops", true));
    assertThat(settings(applied)).containsExactly("a", "c");
  }

  @Test
  void aManagerThatAppliesNoSpecDecidesNothing() {
    Sample stored =
        managed(
            "{manager: labeller, operation: Apply, fieldsV1: {'f:metadata': {'f:labels': {}}}}",
            entry("creator", "Update", A_AND_B));

    assertThat(apply(FILE, stored, UNSTATED).method().mode()).isEqualTo(Mode.WHOLE);
    assertThat(apply(FILE, annotated(stored), UNSTATED).method())
        .isEqualTo(ApplyMethod.clientSide(Basis.ANNOTATION).by(Tool.KUBECTL));
  }

  @Test
  void aPartialFileIsMergedOnlyIntoALiveGroup() {
    Sample partial = FILE.without("spec.dns.hostname");

    assertThat(apply(partial, STORED, UNSTATED).method().basis()).isEqualTo(Basis.PARTIAL_FILE);
    assertThat(applied(partial.tree(), target(SCHEMA, STORED, false), UNSTATED).method().mode())
        .isEqualTo(Mode.WHOLE);
  }

  @ParameterizedTest
  @CsvSource({
    "kustomize-controller, kubectl-edit, Update, '', a b",
    "kustomize-controller, kubectl, Apply, '', a b",
    "kustomize-controller, before-first-apply, Update, '', a b",
    "kustomize-controller, kubectl-edit, Update, Merge, a b c",
    "kustomize-controller, tuner, Update, '', a b c",
    "argocd-controller, kubectl-edit, Update, '', a b c"
  })
  void fluxTakesOverWhatKubectlSet(
      String applier, String other, String operation, String policy, String left) {
    Sample stored = managed(entry(applier, "Apply", A_AND_B), entry(other, operation, C));
    Sample file =
        FILE.with("metadata.annotations", "{kustomize.toolkit.fluxcd.io/ssa: '" + policy + "'}");

    assertThat(settings(apply(file, stored, UNSTATED))).containsExactly(left.split(" "));
  }

  @Test
  void aConflictNamesTheFieldAndItsManagers() {
    String zone = "{'f:sites': {'k:{\"name\":\"pdx\"}': {'f:zone': {}}}}";
    Sample stored = managed(entry("one", "Apply", zone), entry("two", "Update", zone));

    assertThat(apply(FILE.with("spec.sites.1.zone", "moved"), stored, SERVER_SIDE).refusals())
        .extracting(Finding::message)
        .containsExactly(
            "spec.sites[1].zone: the file changes a value that belongs to field manager \"one\" and"
                + " \"two\"");
  }

  @Test
  void aFileWithoutManagersStandsForTheLastApply() {
    Sample export = STORED.with("spec.replication", "{maxLagSeconds: 300}");
    Sample file = FILE.with("spec.mysqlConf.a", "'2'").with("spec.replication", "{}");

    Applied applied = applied(file.tree(), target(SCHEMA, export, false), SERVER_SIDE);

    assertThat(settings(applied)).containsExactly("a", "b");
    assertThat(applied.refusals()).isEmpty();
    assertThat(applied.gap().orElseThrow().cause().isSkip()).isFalse();
    assertThat(apply(file, export, SERVER_SIDE).refusals())
        .singleElement()
        .matches(conflict -> conflict.message().contains("before-first-apply"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "word",
        "[word]",
        "[{manager: m, operation: Patch, fieldsV1: {}}]",
        "[{operation: Apply, fieldsV1: {}}]",
        "[{manager: m, operation: Apply}]",
        "[{manager: m, operation: Apply, fieldsType: FieldsV2, fieldsV1: {}}]",
        "[{manager: m, operation: Apply, fieldsV1: {spec: {}}}]",
        "[{manager: m, operation: Apply, fieldsV1: {'f:spec': []}}]",
        "[{manager: m, operation: Apply, fieldsV1: {'f:spec': {'f:sites': {'k:{': {}}}}}]",
        "[{manager: m, operation: Apply, fieldsV1: {'f:spec': {'f:sites': {'i:0': {}}}}}]",
        "[{manager: m, operation: Apply, fieldsV1: {'f:spec': {'f:sites': {'v:1': {}}}}}]",
        "[{manager: m, operation: Apply, fieldsV1: {'f:spec': {'f:sites': {'k:{\"id\":1}': {}}}}}]"
      })
  void ownersThatAreNotUnderstoodAreASkip(String managedFields) {
    for (ApplyFlags flags : List.of(UNSTATED, SERVER_SIDE)) {
      assertFallsBack(apply(FILE, STORED.with("metadata.managedFields", managedFields), flags));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"ordered", "set", "map"})
  void aListTypeThatCannotBeMergedIsASkip(String listType) {
    ObjectNode crd = Definitions.crd(Generation.V1_8);
    for (JsonNode schema : crd.findValues("openAPIV3Schema")) {
      ((ObjectNode) schema.at("/properties/spec/properties/sites"))
          .put("x-kubernetes-list-type", listType)
          .remove("x-kubernetes-list-map-keys");
    }
    Schema schema = SuppliedDefinition.read("odd", crd).versions().get("v1beta1").root();

    assertFallsBack(applied(FILE.tree(), target(schema, STORED, true), SERVER_SIDE));
  }

  @Test
  void anyKeyInAFieldSetGivesAResultOrASkip() {
    List<String> pieces =
        List.of("f:", "k:", "v:", ".", "{", "}", "\"name\"", ":", "1", "[", "sites");
    var random = new Random(11);
    for (int i = 0; i < 2000; i++) {
      String key =
          random
              .ints(random.nextInt(7), 0, pieces.size())
              .mapToObj(pieces::get)
              .collect(Collectors.joining());
      String fields = (i % 2 == 0 ? "{'%s': {}}" : "{'f:sites': {'%s': {}}}").formatted(key);

      Applied applied = apply(FILE, managed(entry("m", "Apply", fields)), UNSTATED);

      assertThat(applied.gap().isEmpty())
          .as(key)
          .isEqualTo(applied.method().mode() == Mode.SERVER_SIDE);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          metadata.resourceVersion   | "'7'"                  | ''
          metadata.resourceVersion   | "'6'"                  | whole client server
          metadata.resourceVersion   | null                   | client server
          metadata.uid               | another                | whole client server
          metadata.deletionTimestamp | '2026-01-01T00:00:00Z' | whole client server
          metadata.creationTimestamp | null                   | ''
          metadata.managedFields     | []                     | server
          metadata.finalizers        | [a/b, a/b]             | server
          spec.license               | null                   | server
          spec.image                 | null                   | ''
          """)
  void whatIsRefusedDependsOnTheMode(String path, String value, String modes) {
    Sample stored =
        managed(entry("kubectl", "Apply", A_AND_B))
            .with("metadata.resourceVersion", "'7'")
            .with("metadata.uid", "own");
    Sample file = FILE.with(path, value.replace("\"", ""));

    assertThat(
            Stream.of(
                    apply(file, stored.without("metadata.managedFields"), UNSTATED),
                    apply(file, stored, new ApplyFlags.ClientSide()),
                    apply(file, stored, SERVER_SIDE))
                .filter(applied -> !applied.refusals().isEmpty())
                .peek(applied -> assertThat(applied.refusals().get(0).field()).hasToString(path))
                .map(applied -> applied.method().mode().name().replace("_SIDE", ""))
                .collect(Collectors.joining(" ")))
        .isEqualToIgnoringCase(modes);
  }

  @Test
  void kubectlCannotDropAVersionThatItAppliedOrRecordAHugeFile() {
    Sample stored = annotated(STORED.with("metadata.resourceVersion", "'7'"));
    Sample huge = FILE.with("spec.podAnnotations.a", TextNode.valueOf("x".repeat(270_000)));

    assertThat(apply(huge, stored, UNSTATED).refusals())
        .extracting(finding -> finding.field().toString())
        .containsExactly("metadata.annotations", "metadata.resourceVersion");
  }

  private static void assertFallsBack(Applied applied) {
    assertThat(applied.method()).isEqualTo(ApplyMethod.whole(Basis.FALLBACK));
    assertThat(applied.object()).isEqualTo(FILE.tree());
    assertThat(applied.gap().orElseThrow().cause().isSkip()).isTrue();
  }

  private static String entry(String manager, String operation, String spec) {
    return "{manager: %s, operation: %s, fieldsV1: {'f:spec': %s}}"
        .formatted(manager, operation, spec);
  }

  private static Sample managed(String... entries) {
    return STORED.with("metadata.managedFields", yaml(List.of(entries).toString()));
  }

  private static Sample annotated(Sample stored) {
    ObjectNode annotations =
        stored.tree().objectNode().put(ClientSideApply.LAST_APPLIED, stored.tree().toString());
    return stored.with("metadata.annotations", annotations);
  }

  private static Target target(Schema schema, Sample stored, boolean live) {
    return new Target(
        schema, List.of("spec"), Optional.of(stored.tree()), live, (old, next) -> true);
  }

  private static Applied apply(Sample file, Sample stored, ApplyFlags flags) {
    return applied(file.tree(), target(SCHEMA, stored, true), flags);
  }

  private static Applied applied(JsonNode file, Target target, ApplyFlags flags) {
    return Apply.of(file, target, flags, Written.UNRANKED);
  }

  private static List<String> settings(Applied applied) {
    return applied.object().at("/spec/mysqlConf").propertyStream().map(Map.Entry::getKey).toList();
  }
}
