package io.brprep.internal.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.testing.Command;
import io.brprep.testing.PlayedOperator;
import io.brprep.testing.Sample;
import io.brprep.testing.Tenant;
import io.brprep.testing.TestCluster;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whole runs against a real API server. */
class LiveIT {
  private final TestCluster cluster = Tenant.cluster();
  private final Command command;

  LiveIT(@TempDir Path folder) {
    command =
        Command.in(folder)
            .withEnvironment(
                Map.of("KUBECONFIG", cluster.kubeconfig(TestCluster.ADMIN).toString()));
  }

  private JsonNode group(String... arguments) {
    Command.Result result =
        command.run(Stream.concat(Stream.of("-o", "json"), Stream.of(arguments)).toList());
    assertThat(result.err().lines()).allMatch(line -> line.startsWith("brprep: NO-GO: "));
    assertThat(result.out()).doesNotContain(Tenant.SECRET_VALUE);
    return result.json().at("/groups/0");
  }

  private static List<String> warnings(JsonNode group) {
    return group
        .get("findings")
        .valueStream()
        .filter(found -> !found.get("severity").asText().equals("advice"))
        .map(found -> found.get("id").asText())
        .toList();
  }

  @Test
  void aHealthyGroupIsWhollyCheckedAndPlannedFromItsRealPrimary() {
    var tenant = new Tenant(good -> good);
    tenant.addPod("web", "pdx");
    tenant.addPod("batch", "iad");

    JsonNode group = group("-n", tenant.namespace(), "ledger", "--target-image", "9.7.2");

    assertThat(warnings(group)).isEmpty();
    assertThat(group.get("unchecked")).isEmpty();
    assertThat(group.at("/plan/activeSiteAfter").asText()).isEqualTo("iad");
    assertThat(group.at("/plan/evictions/pods"))
        .map(JsonNode::asText)
        .containsExactly(tenant.namespace() + "/web");
  }

  @Test
  void aFileIsJudgedByTheInstalledDefinitionAndItsSurroundings() {
    var tenant = new Tenant(good -> good);
    Sample proposal =
        tenant
            .manifest()
            .with("spec.sites.0.serverID", "7")
            .with("spec.sidecar.leaseTimeout", "10s")
            .with("spec.credentials.appSecretName", "absent");

    assertThat(command.run(command.save("same.json", tenant.manifest()), "--live").lines())
        .contains("no change");
    assertThat(
            group(command.save("edited.json", proposal), "--live")
                .get("findings")
                .findValuesAsText("field"))
        .contains("spec.sites[0].serverID", "spec.credentials.appSecretName")
        .anyMatch(field -> field.startsWith("spec.sidecar"));
  }

  @Test
  void whatTheSameInputCreatesIsNotMissing() {
    var tenant = new Tenant(good -> good);
    String stream =
        """
        ---
        %s
        ---
        {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: charted}}
        ---
        {apiVersion: v1, kind: Secret, metadata: {name: charted}, stringData: {username: app}}
        """
            .formatted(
                tenant
                    .manifest()
                    .with("spec.credentials.appSecretName", "charted")
                    .with("spec.sites.0.storage.storageClassName", "charted"));
    String chart = command.save("chart.yaml", stream);

    assertThat(warnings(group(chart, "--live", "-n", tenant.namespace())))
        .contains("secret-key-missing")
        .doesNotContain("secret-missing", "storage-class-missing");
    assertThat(warnings(group(chart, "--live")))
        .as("the Secret would land in the context's namespace")
        .contains("secret-missing");
  }

  @Test
  void theGateOpensOnARealBackupAndEvidence() {
    var tenant = new Tenant(good -> good);
    new PlayedOperator(tenant).report("");
    Instant now = Instant.now();
    tenant.addVerifiedBackup();
    List<String> change = List.of("-n", tenant.namespace(), "ledger", "--target-image", "9.7.2");
    String evidence =
        command
            .run(with(change, "--evidence-template"))
            .out()
            .replaceAll("(\\w+At):", "$1: " + now)
            .replace("to: []", "to: [on-call]")
            .replace("offCluster:", "offCluster: yes");

    Command.Result result =
        command.run(with(change, "--gate", "--evidence", command.save("evidence.yaml", evidence)));

    assertThat(result.lines()).contains("gate: OPEN");
    assertThat(result.exitCode()).isZero();
  }

  private static List<String> with(List<String> arguments, String... more) {
    return Stream.concat(arguments.stream(), Stream.of(more)).toList();
  }

  @Test
  void aFleetIsReportedInOrderAndSeesWhatItsGroupsShare() {
    var first = new Tenant(good -> good);
    var second =
        new Tenant(good -> good.with("spec.dns.hostname", first.namespace() + ".example.com"));

    JsonNode groups = command.run("-A", "-o", "json").json().get("groups");

    assertThat(groups.findValuesAsText("namespace")).isSorted();
    assertThat(groups)
        .filteredOn(
            group ->
                Set.of(first.namespace(), second.namespace())
                    .contains(group.get("namespace").asText()))
        .map(LiveIT::warnings)
        .containsExactly(List.of("hostname-shared"), List.of("hostname-shared"));
    assertThat(command.run("-n", first.namespace(), "--all").lines())
        .startsWith("brprep: " + first.namespace() + "/ledger")
        .hasSize(4);
  }

  @Test
  void whatIsNotThereIsNamed() {
    String namespace = new Tenant(good -> good).namespace();
    Command.Result oneOfTwo = command.run("-n", namespace, "billing", "ledger");

    assertThat(oneOfTwo.err()).contains("billing not found in namespace " + namespace);
    assertThat(oneOfTwo.out()).contains("verdict: APPLYABLE");
    assertThat(oneOfTwo.exitCode()).isEqualTo(2);
    assertThat(command.run("-n", "kube-public", "--all").err())
        .contains("no MysqlFailoverGroup found in namespace kube-public");
  }

  @Test
  void aClusterWithoutTheOperatorSaysSo() {
    try (TestCluster bare = TestCluster.start()) {
      assertThat(
              command
                  .run("ledger", "--kubeconfig", bare.kubeconfig(TestCluster.ADMIN).toString())
                  .err())
          .contains("is not installed");
    }
  }

  @Test
  void groupsAreCompleted() {
    assertThat(command.run("__complete", "-n", new Tenant(good -> good).namespace(), "led").lines())
        .containsExactly("ledger", ":0");
  }
}
