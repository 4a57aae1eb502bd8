package io.brprep.internal.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.testing.Command;
import io.brprep.testing.Sample;
import io.brprep.testing.Tenant;
import io.brprep.testing.TestCluster;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Secrets in the input of a live run, against those of a real server. */
class DeliveryIT {
  private static final String SECRET = "v1, kind: Secret";

  private final TestCluster cluster = Tenant.cluster();
  private final Tenant tenant = new Tenant(good -> good);
  private final String secrets = "/api/v1/namespaces/" + tenant.namespace() + "/secrets/";
  private final Command command;

  DeliveryIT(@TempDir Path folder) {
    command =
        Command.in(folder)
            .withEnvironment(
                Map.of("KUBECONFIG", cluster.kubeconfig(TestCluster.ADMIN).toString()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          stringData: {username: a, password: a} | stringData: {username: a} | false
          data: {username: YQ==, password: YQ==} | data: {username: YQ==} | true
          data: {username: YQ==, password: YQ==} | stringData: {username: a, password: a} | false
          stringData: {username: a, password: a} | data: {password: Yg==} | true
          """)
  void aSecretRollsTheGroupIfTheServerStoresOtherValues(
      String first, String second, boolean differs) {
    cluster.call("DELETE", secrets + "ledger-app", null, "application/json");
    JsonNode before = applyAsGitops(object(SECRET, "ledger-app", first));
    JsonNode next = object(SECRET, "ledger-app", second);

    JsonNode report = run(next).json().at("/groups/0");

    assertThat(!applyAsGitops(next).equals(before)).as("the server's answer").isEqualTo(differs);
    assertThat(changed(report)).isEqualTo(differs ? List.of("secret/ledger-app") : List.of());
  }

  @Test
  void aSecretIsAskedForOnlyIfAGroupNamesIt() {
    Command.Result result =
        run(
            object(SECRET, "ledger-app", "stringData: {username: app}"),
            object(SECRET, "unrelated", "data: {}"));

    // To compare it with the input's, to learn when it was written, and to check its values.
    assertThat(result.err().lines().filter(line -> line.contains("/secrets/ledger-app")))
        .hasSizeBetween(1, 3);
    assertThat(result.err()).doesNotContain("unrelated");
    assertThat(result.json().at("/groups/0/findings").findValuesAsText("id"))
        .contains("secret-key-missing");
    assertThat(result.out() + result.err()).doesNotContain(Tenant.SECRET_VALUE);
  }

  @Test
  void aChangedSecretBringsInTheGroupThatHashesIt() {
    JsonNode rotated = object(SECRET, "ledger-app", "stringData: {username: a, password: b}");
    String[] call = {"-", "--live", "-o", "json", "--target-image", "9.7.2"};

    JsonNode groups = command.withInput(rotated.toString()).run(call).json().get("groups");

    assertThat(groups).hasSize(1);
    assertThat(groups.at("/0/source").asText()).isEqualTo("cluster");
    assertThat(changed(groups.get(0))).containsExactly("secret/ledger-app");
    applyAsGitops(rotated);
    assertThat(command.withInput(rotated.toString()).run(call).json().get("groups")).isEmpty();
  }

  @Test
  void aSealedSecretIsASkipUntilTheClusterHasTheSame() {
    cluster.install(Tenant.open("bitnami.com", "v1alpha1", "SealedSecret"));
    String type = "bitnami.com/v1alpha1, kind: SealedSecret";
    JsonNode sealed = object(type, "ledger-app", "spec: {encryptedData: {password: one}}");
    assertThat(skips(sealed)).containsExactly("secrets");

    cluster.create(
        "/apis/bitnami.com/v1alpha1/namespaces/" + tenant.namespace() + "/sealedsecrets", sealed);

    assertThat(skips(sealed)).isEmpty();
    assertThat(skips(object(type, "ledger-app", "spec: {encryptedData: {password: two}}")))
        .contains("secrets");
  }

  @Test
  void aCertificateWithOtherNamesIsIssuedAnew() {
    String type = "cert-manager.io/v1, kind: Certificate";
    String spec = "spec: {secretName: ledger-tls, dnsNames: ['*.%s.svc.cluster.local']}";

    JsonNode same =
        run(object(type, "mysql", spec.formatted(tenant.namespace()))).json().at("/groups/0");
    JsonNode other = run(object(type, "mysql", spec.formatted("elsewhere"))).json().at("/groups/0");

    assertThat(changed(same)).isEmpty();
    assertThat(same.get("unchecked").findValuesAsText("reason"))
        .singleElement()
        .asString()
        .contains("is new");
    assertThat(changed(other)).containsExactly("secret/ledger-tls");
    assertThat(other.get("findings").findValuesAsText("id")).contains("certificate-names");
  }

  private JsonNode object(String type, String name, String body) {
    return Sample.yaml(
        "{apiVersion: %s, metadata: {name: %s, namespace: %s}, %s}"
            .formatted(type, name, tenant.namespace(), body));
  }

  /** Returns the values as they are then stored. */
  private JsonNode applyAsGitops(JsonNode secret) {
    TestCluster.Response response =
        cluster.call(
            "PATCH",
            secrets + "ledger-app?fieldManager=gitops&force=true",
            secret,
            "application/apply-patch+yaml");
    assertThat(response.status()).as("%s", response).isIn(200, 201);
    return response.body().path("data");
  }

  private Command.Result run(JsonNode... objects) {
    var input = new StringBuilder(tenant.manifest().toString());
    List.of(objects).forEach(input::append);
    return command.withInput(input).run("-", "--live", "-o", "json", "-v=6");
  }

  private List<String> skips(JsonNode object) {
    return run(object).json().at("/groups/0/unchecked").findValuesAsText("id").stream()
        .filter("secrets"::equals)
        .toList();
  }

  private static List<String> changed(JsonNode report) {
    return report.at("/change/fields").findValuesAsText("field");
  }
}
