package io.brprep.internal.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.core.Words;
import io.brprep.internal.output.OutputFormat;
import io.brprep.testing.Command;
import io.brprep.testing.Sample;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Whole runs with --from, in which the way of applying or a Secret decides the change. */
class DeliveryTest {
  private static final Sample GROUP = Sample.good(Generation.V1_8);
  private static final String LOGIN = "stringData: {username: ledger, password: %s, note: %s}";

  /** An applier made the group, and somebody has since changed two settings. */
  private static final Sample EDITED =
      GROUP
          .with("spec.mysqlConf", "{max_connections: '900', wait_timeout: '60'}")
          .with(
              "metadata.managedFields",
              """
              - manager: gitops
                operation: Apply
                fieldsV1: {'f:spec': {'f:image': {}, 'f:dns': {'f:hostname': {}, 'f:ttlSeconds': {}}}}
              - manager: kubectl-edit
                operation: Update
                fieldsV1: {'f:spec': {'f:mysqlConf': {'f:max_connections': {}, 'f:wait_timeout': {}}}}
              """);

  @TempDir private Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -v=0 | server-side | change-reverts-edit
          --server-side=false | client-side | change-reverts-edit
          --server-side --field-manager=gitops | server-side | apply-conflict change-reverts-edit
          --server-side=true --force-conflicts | server-side | change-reverts-edit
          """)
  void aHandEditThatTheFileTakesBackIsReportedInEachMode(String flags, String mode, String ids) {
    Sample file = GROUP.with("spec.mysqlConf", "{max_connections: '700'}");

    JsonNode report = report(file, EDITED, flags.split(" "));

    assertThat(report.at("/apply/mode").asText()).isEqualTo(mode);
    assertThat(report.get("findings").findValuesAsText("id")).containsExactly(ids.split(" "));
    assertThat(changed(report)).containsExactly("spec.mysqlConf.max_connections");
  }

  @Test
  void replacingUndoesAHandEditButNotWhatTheCreatorSet() {
    Sample stored = EDITED.with("metadata.managedFields.0.operation", "Update");
    Sample file =
        GROUP.with("spec.mysqlConf", "{max_connections: '900'}").with("spec.image", "mysql:9.7.2");

    JsonNode report = report(file, stored);

    assertThat(report.at("/apply/mode").asText()).isEqualTo("whole");
    assertThat(report.get("findings").findValuesAsText("field"))
        .containsExactly("spec.mysqlConf.wait_timeout");
  }

  @Test
  void aTargetImageConflictsLikeAnyEdit() {
    JsonNode report = report(GROUP, EDITED, "--server-side", "--target-image=9.7.2");

    assertThat(report.at("/findings/0/message").asText())
        .startsWith("spec.image")
        .contains("gitops");
  }

  @ParameterizedTest
  @CsvSource({
    "--force-conflicts",
    "--field-manager=gitops",
    "--server-side=false --force-conflicts"
  })
  void aFlagWithoutEffectIsAnError(String flags) {
    Command.Result result = run(GROUP, GROUP, flags.split(" "));

    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.err()).contains("--server-side");
  }

  @ParameterizedTest
  @CsvSource({
    "V1_6, old, other, true",
    "V1_8, old, other, false",
    "V1_8, new, same, true",
    "V1_6, old, same, false"
  })
  void onlyAHashedKeyRollsTheGroup(
      Generation generation, String password, String note, boolean rolls) {
    Sample group = Sample.good(generation);

    JsonNode report =
        report(
            with(group, secret(LOGIN.formatted(password, note))),
            with(group, secret(LOGIN.formatted("old", "same"))));

    assertThat(changed(report)).isEqualTo(rolls ? List.of("secret/ledger-app") : List.of());
    assertThat(report.hasNonNull("plan")).isEqualTo(rolls);
  }

  @Test
  void theDigestCoversTheNameOfAChangedSecretAndNoValue() {
    String old = with(GROUP, secret(LOGIN.formatted("old", "a")));
    List<String> digests =
        Stream.of(GROUP, old, old.replace("old", "one"), old.replace("old", "two"))
            .map(input -> report(input, old, "--gate").at("/gate/changeDigest").asText())
            .toList();

    assertThat(digests.get(1)).isEqualTo(digests.get(0));
    assertThat(digests.get(2)).isEqualTo(digests.get(3)).isNotEqualTo(digests.get(0));
  }

  @Test
  void thePlanReadsTheReplicationUserFromTheInputsSecret() {
    Sample group =
        Sample.good(Generation.V1_6)
            .without("spec.credentials")
            .with("spec.secretName", "ledger-app");
    Sample bumped = group.with("spec.image", "mysql:9.7.2");
    JsonNode without = secret("stringData: {dsn: a}");
    JsonNode withUser = secret("stringData: {dsn: a, MYSQL_REPLICATION_USER: b}");

    assertThat(
            report(with(bumped, without), with(group, withUser))
                .at("/plan/activeSiteAfter")
                .asText())
        .isEqualTo("iad");
    assertThat(
            report(with(bumped, withUser), with(group, without))
                .at("/plan/activeSiteAfter")
                .asText())
        .isEqualTo("pdx");
  }

  @Test
  void aFileThatCannotBeReadLeavesThePreflightOfAGateUnknown() {
    String broken = Command.in(folder).save("secret.yaml", "kind: Secret\n data: {");

    assertThat(run(GROUP, GROUP, "--gate").out()).contains("preflight: met");
    assertThat(run(GROUP, GROUP, "--gate", broken).out())
        .contains("preflight: unknown; could not check input");
  }

  @ParameterizedTest
  @CsvSource({
    "bloodraven.shipstream.io/rollout-admit, false",
    "bloodraven.shipstream.io/last-failover-target, true",
    "bloodraven.shipstream.io/promotion-gtid-executed-for, true",
    "example.com/rollout-admit, true"
  })
  void aRequestToTheOperatorThatIsNotModelledIsNeverNoChange(String key, boolean unchanged) {
    Sample annotated = GROUP.with("metadata.annotations", "{%s: 'true'}".formatted(key));

    assertThat(run(annotated, GROUP).lines().contains("no change")).isEqualTo(unchanged);
    assertThat(run(annotated, annotated).lines()).contains("no change");
  }

  @Test
  void takingThePrimarysCandidacyAwayIsNotShownAsEvictingNobody() {
    Sample running = GROUP.runningOn("iad");

    Command.Result table =
        run(GROUP.with("spec.sites.0.role", "DisasterRecovery"), running, "-o", "table");

    int evicts = table.lines().get(0).indexOf("EVICTS");
    assertThat(table.lines().get(1).substring(evicts)).startsWith("<unknown>");
  }

  @Test
  void theInputsSecretIsChecked() {
    String input = with(GROUP, secret("stringData: {username: ledger}"));

    assertThat(report(input, input).get("findings").findValuesAsText("id"))
        .containsExactly("secret-key-missing");
  }

  @ParameterizedTest
  @EnumSource(OutputFormat.class)
  void noOutputDependsOnAValue(OutputFormat format) {
    String old = with(GROUP, secret(LOGIN.formatted("first", "a")));

    assertThat(run(old.replace("first", "second"), old, "--gate", "-o", Words.id(format)))
        .isEqualTo(run(old.replace("first", "third"), old, "--gate", "-o", Words.id(format)));
  }

  @ParameterizedTest
  @EnumSource(OutputFormat.class)
  void whatCouldNotBeReadIsNeverNoChange(OutputFormat format) {
    String enciphered = with(GROUP, secret("data: {password: 'ENC[AES256_GCM,data:one]'}"));
    String[] flags = {"--fail-on=unchecked", "-o", Words.id(format)};

    for (Command.Result result :
        List.of(
            run(enciphered.replace(":one", ":two"), enciphered, flags),
            run(GROUP, GROUP.with("metadata.managedFields", "[{}]"), flags))) {
      assertThat(result.exitCode()).as(result.err()).isEqualTo(3);
      assertThat(result.out()).doesNotContainPattern("no.change|No site restarts");
    }
    assertThat(run(enciphered, enciphered, flags).exitCode()).isZero();
  }

  private static JsonNode secret(String body) {
    return Sample.yaml(
        "{apiVersion: v1, kind: Secret, metadata: {name: ledger-app, namespace: ledger-db}, "
            + body
            + "}");
  }

  private static String with(Object... objects) {
    return Arrays.stream(objects).map(Object::toString).collect(Collectors.joining("\n"));
  }

  private static List<String> changed(JsonNode report) {
    return report.at("/change/fields").findValuesAsText("field");
  }

  private JsonNode report(Object input, Object stored, String... flags) {
    String[] all = Stream.concat(Stream.of(flags), Stream.of("-o=json")).toArray(String[]::new);
    return run(input, stored, all).json().at("/groups/0");
  }

  private Command.Result run(Object input, Object stored, String... flags) {
    Command brprep = Command.in(folder);
    List<String> arguments = new ArrayList<>(List.of(flags));
    arguments.addAll(
        List.of(brprep.save("new.json", input), "--from", brprep.save("old.json", stored)));
    return brprep.run(arguments);
  }
}
