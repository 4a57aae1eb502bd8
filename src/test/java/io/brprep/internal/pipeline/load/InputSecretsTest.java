package io.brprep.internal.pipeline.load;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.testing.Command;
import io.brprep.testing.Sample;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Secrets that go, that name no namespace, or that do not parse. */
class InputSecretsTest {
  private static final String PLAIN =
      "{apiVersion: v1, kind: Secret, metadata: {name: ledger-app%s},"
          + " stringData: {username: ledger, password: %s}}";
  private static final String PLACED = ", namespace: ledger-db";
  private static final String METADATA = "metadata: {name: ledger-app" + PLACED + "}";
  private static final Map<String, String> OBJECTS =
      Map.of(
          "none",
          "{apiVersion: v1, kind: ConfigMap, metadata: {name: other}}",
          "plain",
          PLAIN.formatted(PLACED, "a"),
          "unplaced",
          PLAIN.formatted("", "a"),
          "rotated",
          PLAIN.formatted("", "b"),
          "sealed",
          "{apiVersion: bitnami.com/v1alpha1, kind: SealedSecret, " + METADATA + "}",
          "orphaning",
          "{apiVersion: external-secrets.io/v1, kind: ExternalSecret, "
              + METADATA
              + ", spec: {target: {creationPolicy: Orphan}}}");

  @TempDir private Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          plain     | none     | --prune      | secret-missing secret/ledger-app
          sealed    | none     | --prune      | secret-missing secret/ledger-app
          orphaning | none     | --prune      | SKIP
          unplaced  | none     | --prune      | SKIP
          plain     | unplaced | --prune      | SKIP
          plain     | plain    | --prune      | no change
          unplaced  | unplaced | --prune      | no change
          plain     | none     | -v=0         | no change
          unplaced  | rotated  | -v=0         | SKIP
          plain     | rotated  | -v=0         | SKIP
          none      | unplaced | -v=0         | SKIP
          unplaced  | rotated  | -n=ledger-db | secret/ledger-app
          """)
  void onlyASecretThatIsKnownToStayIsNoChange(String old, String now, String flag, String told) {
    Command brprep = Command.in(folder);
    for (Generation generation : Generation.values()) {
      Sample group = Sample.good(generation);
      String before = brprep.save("old.json", group + "\n" + Sample.yaml(OBJECTS.get(old)));
      String after = brprep.save("new.json", group + "\n" + Sample.yaml(OBJECTS.get(now)));
      JsonNode report = brprep.run(after, "--from", before, flag, "-o=json").json().at("/groups/0");
      List<String> lines = brprep.run(after, "--from", before, flag).lines();

      List<String> found = new ArrayList<>(report.get("findings").findValuesAsText("id"));
      found.addAll(report.at("/change/fields").findValuesAsText("field"));
      if (lines.stream().anyMatch(line -> line.startsWith("SKIP secrets"))) {
        found.add("SKIP");
      }
      if (lines.contains("no change")) {
        found.add("no change");
      }
      assertThat(String.join(" ", found)).isEqualTo(told);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          apiVersion: v1;kind: Secret;stringData:;  password: @73519           | 2
          {"kind": "Secret", "data": {"password": "73519"                      | 2
          kind: Secret;metadata: {name: a}                                     | 2
          apiVersion: v1;kind: Secret;metadata: {name: a};---;stray            | 2
          kind: Gateway;refs:;- kind: Secret;  name: {{ .Values.name }}: @     | 0
          """)
  void aDamagedSecretInAFolderIsAnError(String text, int exitCode) {
    Command brprep = Command.in(folder);
    brprep.save("db/group.json", Sample.good(Generation.V1_8));
    brprep.save("db/secret.yaml", text.replace(';', '\n'));

    Command.Result result = brprep.run("db");

    assertThat(result.exitCode()).isEqualTo(exitCode);
    assertThat(result.toString()).doesNotContain("73519");
  }

  @ParameterizedTest
  @CsvSource({"a, -v=0, 0", "b, -v=0, 3", "'', -v=0, 0", "a, --prune, 0", "'', --prune, 3"})
  void theSecretOfAGroupThatStaysOutsideTheInputCounts(String password, String flag, int exitCode) {
    Command brprep = Command.in(folder);
    for (Generation generation : Generation.values()) {
      Sample other = Sample.good(generation).with("metadata.namespace", "other");
      Sample kept =
          Sample.good(generation)
              .with("metadata.annotations", "{argocd.argoproj.io/sync-options: Prune=false}");
      String secret = password.isEmpty() ? OBJECTS.get("none") : PLAIN.formatted(PLACED, password);
      String before =
          brprep.save("old.json", other + "\n" + kept + "\n" + Sample.yaml(OBJECTS.get("plain")));
      String after = brprep.save("new.json", other + "\n" + Sample.yaml(secret));

      Command.Result result =
          brprep.run(after, "--from", before, flag, "--applied-by=argocd", "--fail-on=draining");

      assertThat(result.exitCode()).as(result.toString()).isEqualTo(exitCode);
      assertThat(result.out().contains("a Secret of ledger-db/")).isEqualTo(exitCode == 3);
    }
  }

  /** The change is that vN goes from v1 to v2. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          isindir.github.com/v1alpha3 | SopsSecret            | spec: {secretTemplates: [{name: ledger-app, data: {a: vN}}]}       | 3
          isindir.github.com/v1alpha3 | SopsSecret            | spec: {secretTemplates: [{name: ledger-app}, {name: b, data: vN}]} | 0
          isindir.github.com/v1alpha3 | SopsSecret            | spec: {secretTemplates: [{name: 'ENC[a]', data: vN}]}              | 3
          external-secrets.io/v1      | ClusterExternalSecret | spec: {externalSecretName: ledger-app, a: vN}                      | 3
          external-secrets.io/v1      | ClusterExternalSecret | spec: {externalSecretName: other, a: vN}                           | 0
          ENC[a]                      | ENC[b]                | data: vN                                                           | 3
          ENC[a]                      | ENC[b]                | data: same                                                         | 0
          """)
  void anObjectThatMayMakeTheSecretCountsOnceItChanges(
      String apiVersion, String kind, String rest, int exitCode) {
    String object =
        "{apiVersion: '%s', kind: '%s', metadata: {name: a}, %s}".formatted(apiVersion, kind, rest);

    assertThat(exitCode(Sample.good(Generation.V1_8), object)).isEqualTo(exitCode);
  }

  @Test
  void aGroupWithoutANamespaceMayUseASecretThatHasOne() {
    Sample group = Sample.good(Generation.V1_8).with("metadata", "{name: ledger}");

    assertThat(exitCode(group, PLAIN.formatted(PLACED, "vN"))).isEqualTo(3);
    assertThat(exitCode(group, PLAIN.formatted(PLACED, "same"))).isZero();
    assertThat(exitCode(Sample.good(Generation.V1_8), PLAIN.formatted(", namespace: b", "vN")))
        .isZero();
  }

  @Test
  void aChangeToAnyDefinitionOfASecretCounts() {
    Sample group = Sample.good(Generation.V1_8);
    String relabelled = PLAIN.formatted(PLACED + ", labels: {a: vN}", "same");

    assertThat(exitCode(group, PLAIN.formatted(PLACED, "vN"), relabelled)).isEqualTo(3);
    assertThat(exitCode(group, PLAIN.formatted("", "vN"), relabelled)).isEqualTo(3);
    assertThat(exitCode(group, PLAIN.formatted(PLACED, "other"), relabelled)).isZero();
  }

  private int exitCode(Sample group, String... objects) {
    Command brprep = Command.in(folder);
    String both = Stream.of(objects).map(object -> "\n" + Sample.yaml(object)).collect(joining());
    String before = brprep.save("old.json", group + both.replace("vN", "v1"));
    String after = brprep.save("new.json", group + both.replace("vN", "v2"));
    return brprep.run(after, "--from", before, "--fail-on=draining").exitCode();
  }
}
