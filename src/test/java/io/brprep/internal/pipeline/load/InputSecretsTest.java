package io.brprep.internal.pipeline.load;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.testing.Command;
import io.brprep.testing.Sample;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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
}
