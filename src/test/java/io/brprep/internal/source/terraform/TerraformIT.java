package io.brprep.internal.source.terraform;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.brprep.testing.Command;
import io.brprep.testing.CondaForge;
import io.brprep.testing.Sample;
import io.brprep.testing.Tenant;
import io.brprep.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The plans that OpenTofu and the real Kubernetes provider make against a real API server. */
@Timeout(600)
class TerraformIT {
  private final TestCluster cluster = Tenant.cluster();
  private final Tenant tenant = new Tenant(good -> good);
  private final Path kubeconfig = cluster.kubeconfig(TestCluster.ADMIN);
  private final Path tofu = CondaForge.opentofu();

  @TempDir private Path folder;

  @Test
  void aGroupIsCreatedEditedAndDestroyed() throws IOException {
    // The provider turns the number into the text that the schema asks for.
    Sample group =
        tenant
            .manifest()
            .with("metadata.name", "planned")
            .with("spec.image", "mysql:9.7.1")
            .with("spec.mysqlConf", "{wait_timeout: 600}");
    configure(group);
    tofu("init", "-plugin-dir=" + tofu.getParent().resolveSibling("plugins"));
    JsonNode create = report(plan());
    assertThat(create.get("operation").asText()).isEqualTo("create");
    assertThat(create.get("applyable").asBoolean()).isTrue();
    tofu("apply", "plan");
    assertThat(brprep(tofu("show", "-json")).err()).contains("state");
    assertThat(brprep(plan()).lines()).contains("no change");

    cluster.call(
        "PATCH",
        tenant.collection("mysqlfailovergroups") + "/planned",
        Sample.yaml("{spec: {mysqlConf: {long_query_time: '2'}}}"),
        "application/merge-patch+json");
    configure(group.with("spec.image", "mysql:9.7.2"));
    String bump = plan();
    assertThat(changed(report(bump))).containsExactly("spec.image");
    JsonNode live = report(bump, "--live", "--kubeconfig=" + kubeconfig);
    assertThat(changed(live)).containsExactly("spec.image");
    assertThat(live.get("applyable").asBoolean()).isTrue();

    configure(
        group
            .with("spec.image", "'${sensitive(\"example.com/x73519:9.7.2\")}'")
            .with("spec.sites.0.zone", "'${terraform_data.later.output}'"));
    assertThat(brprep(plan(), "-o=wide").out())
        .contains("SKIP terraform", "spec.sites[0].zone", "change: draining")
        .doesNotContain("73519", "REJECT");

    assertThat(report(plan("-destroy")).at("/change/class").asText()).isEqualTo("destructive");
  }

  private void configure(Sample group) throws IOException {
    Files.writeString(
        folder.resolve("main.tf.json"),
        """
        {"terraform": {"required_providers": {
           "kubernetes": {"source": "registry.terraform.io/hashicorp/kubernetes"}}},
         "provider": {"kubernetes": {"config_path": %s}},
         "resource": {"kubernetes_manifest": {"db": {"manifest": %s}}%s}}
        """
            .formatted(
                TextNode.valueOf(kubeconfig.toString()),
                group,
                group.toString().contains("terraform_data")
                    ? ", \"terraform_data\": {\"later\": {\"input\": \"a\"}}"
                    : ""));
  }

  private String plan(String... flags) throws IOException {
    tofu(Stream.concat(Stream.of("plan", "-out=plan"), Stream.of(flags)).toArray(String[]::new));
    return tofu("show", "-json", "plan");
  }

  private String tofu(String... arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of(tofu.toString()));
    command.addAll(List.of(arguments));
    var builder = new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
    builder.environment().clear();
    builder.environment().put("HOME", folder.toString());
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.onExit().join().exitValue()).as(output).isZero();
    return output;
  }

  private Command.Result brprep(String plan, String... flags) {
    return Command.in(folder)
        .withInput(plan)
        .run(Stream.concat(Stream.of("-"), Stream.of(flags)).toList());
  }

  private JsonNode report(String plan, String... flags) {
    String[] all = Stream.concat(Stream.of("-o=json"), Stream.of(flags)).toArray(String[]::new);
    return brprep(plan, all).json().at("/groups/0");
  }

  private static List<String> changed(JsonNode report) {
    return report.at("/change/fields").findValuesAsText("field");
  }
}
