package io.brprep.internal.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.testing.Command;
import io.brprep.testing.Sample;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole runs with --from, in which the delivery tool or one of its annotations decides. */
class ToolsTest {
  private static final Sample GROUP = Sample.good(Generation.V1_8);
  private static final String SYNC = "argocd.argoproj.io/sync-options";
  private static final String BUMP = "mysql:9.7.2";

  /** Flux set a key, and Argo CD has since applied a file without it. */
  private static final Sample MOVED =
      GROUP
          .with("spec.mysqlConf", "{wait_timeout: '60'}")
          .with("metadata.annotations", lastApplied())
          .with(
              "metadata.managedFields",
              """
              - manager: kustomize-controller
                operation: Apply
                time: '2026-01-01T00:00:00Z'
                fieldsV1: {'f:spec': {'f:mysqlConf': {'f:wait_timeout': {}}}}
              - manager: argocd-controller
                operation: Update
                time: '2026-02-01T00:00:00Z'
                fieldsV1: {'f:spec': {'f:image': {}}}
              """);

  @TempDir private Path folder;

  @Test
  void signsThatDisagreeAreASkipUntilTheToolIsNamed() {
    Command.Result unsure = run(GROUP, MOVED, "--fail-on=unchecked");
    assertThat(unsure.exitCode()).isEqualTo(3);
    assertThat(unsure.out()).containsPattern("SKIP apply: .*--applied-by").contains("draining");

    assertThat(run(GROUP, MOVED, "--applied-by=argocd").lines()).contains("no change");
    assertThat(run(GROUP, MOVED, "--applied-by=flux").out())
        .contains("change: draining")
        .doesNotContain("SKIP");
  }

  @Test
  void thePolicyNamesTheToolUnlessAFlagSaysOtherwise() {
    Command.in(folder).save(".brprep.yaml", "applied-by: helm4");

    assertThat(tool()).isEqualTo("helm4");
    assertThat(tool("--applied-by=flux")).isEqualTo("flux");
    assertThat(tool("--server-side=false")).isEqualTo("kubectl");
  }

  @ParameterizedTest
  @CsvSource({"--applied-by=helm, helm3", "--applied-by=flux --server-side, --applied-by"})
  void aToolThatCannotBeUsedIsAnError(String flags, String named) {
    Command.Result result = run(GROUP, GROUP, flags.split(" "));

    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.err()).contains(named);
  }

  @Test
  void aSyncThatRecreatesIsDestructiveAndIsJudgedAsACreate() {
    Sample file =
        noted(SYNC, "Force=true,Replace=true")
            .with("spec.image", BUMP)
            .with("spec.sites.0.zone", "elsewhere");

    JsonNode report = run(file, GROUP, "-o=json").json().at("/groups/0");

    assertThat(report.get("findings").findValuesAsText("id")).containsExactly("apply-recreates");
    assertThat(report.at("/change/class").asText()).isEqualTo("destructive");
    assertThat(report.at("/change/fields").findValuesAsText("field"))
        .contains("persistentvolumeclaim/mysql-ledger-iad-data");
    assertThat(report.get("plan").isNull()).isTrue();
    assertThat(run(file, GROUP, "-o=markdown").out())
        .contains("is deleted with its data, and made anew")
        .doesNotContain("No site restarts", "nothing to put back");
  }

  @Test
  void aSuspendedGroupGetsNoneOfItsEdits() {
    Sample suspended = noted("kustomize.toolkit.fluxcd.io/reconcile", "disabled");

    assertThat(run(suspended.with("spec.image", BUMP), suspended).out())
        .contains("makes Flux pass the group over")
        .doesNotContain("plan:");
    assertThat(run(suspended, suspended).out()).doesNotContain("WARN");
  }

  @ParameterizedTest
  @ValueSource(strings = {"text", "table", "markdown", "json"})
  void theLastGroupStaysIfItIsKept(String format) {
    Sample kept = noted("helm.sh/resource-policy", "keep");

    Command.Result result = run("", kept, "--prune", "--fail-on=destructive", "-o=" + format);

    assertThat(result.exitCode()).as(result.err()).isZero();
    assertThat(result.out()).contains("kept", "ledger", "helm.sh/resource-policy");
  }

  @Test
  void anotherToolDeletesAKeptGroup() {
    Sample kept = noted("helm.sh/resource-policy", "keep");

    assertThat(run("", kept, "--prune", "--fail-on=destructive", "--applied-by=argocd").exitCode())
        .isEqualTo(3);
  }

  @ParameterizedTest
  @CsvSource({
    "'Force=true, Replace=true', ledger-db, other, true",
    "'Force=true, Replace=true', other, ., true",
    "'Force=true, Replace=true', other, other, false",
    "Force=true, ledger-db, ., false",
    "Replace=true, ledger-db, ., false"
  })
  void anApplicationInTheInputMayRecreateAnUnchangedGroup(
      String options, String namespace, String path, boolean recreates) {
    String input = GROUP + "\n" + application(options, namespace, path);

    Command.Result result = run(input, input, "--fail-on=destructive");

    assertThat(result.exitCode()).as(result.out()).isEqualTo(recreates ? 3 : 0);
    assertThat(result.out().contains("no change")).isEqualTo(!recreates);
    assertThat(result.out().contains("SKIP apply")).isEqualTo(recreates);
  }

  @ParameterizedTest
  @CsvSource({"db, 3", "argocd_db, 3", "another, 0"})
  void theTrackingIdSaysWhichApplicationCounts(String tracker, int exitCode) {
    Sample stored = noted("argocd.argoproj.io/tracking-id", tracker + ":a/B:ledger-db/ledger");
    String input = GROUP + "\n" + application("Force=true, Replace=true", "ledger-db", ".");

    assertThat(run(input, stored, "--fail-on=destructive").exitCode()).isEqualTo(exitCode);
  }

  @Test
  void aKustomizationThatForcesDeletesAGroupWhoseUpdateIsRefused() {
    JsonNode forcing =
        Sample.yaml(
            "{apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization,"
                + " metadata: {name: db}, spec: {force: true}}");

    assertThat(run(GROUP.with("spec.sites.0.zone", "elsewhere") + "\n" + forcing, GROUP).out())
        .contains("makes Flux delete the group", "change: destructive");
    assertThat(run(GROUP + "\n" + forcing, GROUP).lines()).contains("no change");
  }

  private static JsonNode application(String options, String namespace, String path) {
    return Sample.yaml(
        """
        apiVersion: argoproj.io/v1alpha1
        kind: Application
        metadata: {name: db}
        spec:
          source: {path: '%s'}
          destination: {namespace: %s}
          syncPolicy: {syncOptions: [%s]}
        """
            .formatted(path, namespace, options));
  }

  private static JsonNode lastApplied() {
    return GROUP
        .tree()
        .objectNode()
        .put("kubectl.kubernetes.io/last-applied-configuration", GROUP.tree().toString());
  }

  private static Sample noted(String key, String value) {
    return GROUP.with("metadata.annotations", GROUP.tree().objectNode().put(key, value));
  }

  private String tool(String... flags) {
    String[] all = Stream.concat(Stream.of(flags), Stream.of("-o=json")).toArray(String[]::new);
    return run(GROUP, GROUP, all).json().at("/groups/0/apply/tool").asText();
  }

  private Command.Result run(Object input, Object stored, String... flags) {
    Command brprep = Command.in(folder);
    List<String> arguments = new ArrayList<>(List.of(flags));
    arguments.addAll(
        List.of(brprep.save("new.yaml", input), "--from", brprep.save("old.json", stored)));
    return brprep.run(arguments);
  }
}
