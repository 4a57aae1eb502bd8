package io.brprep.internal.bloodraven.pods;

import static org.assertj.core.api.Assertions.assertThat;

import io.brprep.testing.Command;
import io.brprep.testing.Sample;
import io.brprep.testing.Tenant;
import io.brprep.testing.TestCluster;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServerVersionIT {
  /** The level baseline forbids a host in a probe from Kubernetes 1.34 on. */
  @Test
  void aControlThatDependsOnTheVersionIsDecidedByTheServersOwn(@TempDir Path folder) {
    var tenant = new Tenant(good -> good);
    TestCluster cluster = Tenant.cluster();
    cluster.call(
        "PATCH",
        "/api/v1/namespaces/" + tenant.namespace(),
        Sample.yaml("{metadata: {labels: {pod-security.kubernetes.io/enforce: baseline}}}"),
        "application/merge-patch+json");
    Command command =
        Command.in(folder)
            .withEnvironment(
                Map.of("KUBECONFIG", cluster.kubeconfig(TestCluster.ADMIN).toString()));
    Sample proposal =
        tenant
            .manifest()
            .with("spec.image", "mysql:9.7.2")
            .with(
                "spec.extraContainers",
                "[{name: exporter, image: 'exporter:1.0', readinessProbe: {tcpSocket: {host:"
                    + " localhost, port: 1}}}]");

    String report = command.run(command.save("proposal.json", proposal), "--live").out();

    assertThat(report).contains("a host in a probe or a hook is forbidden (exporter)");
  }
}
