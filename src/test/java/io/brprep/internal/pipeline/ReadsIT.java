package io.brprep.internal.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.brprep.testing.Command;
import io.brprep.testing.Sample;
import io.brprep.testing.Tenant;
import io.brprep.testing.TestCluster;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One group's plan asks a real server only for what the change concerns. */
class ReadsIT {
  private final Tenant tenant = new Tenant(good -> good);
  private final Command command;

  ReadsIT(@TempDir Path folder) {
    String kubeconfig = Tenant.cluster().kubeconfig(TestCluster.ADMIN).toString();
    command = Command.in(folder).withEnvironment(Map.of("KUBECONFIG", kubeconfig));
    tenant.addPod("web", "pdx");
    tenant.create(
        "/api/v1/namespaces/" + tenant.namespace() + "/pods",
        """
        metadata:
          name: mysql-ledger-iad-1
          labels: {app.kubernetes.io/name: mysql, app.kubernetes.io/instance: ledger,
                   app.kubernetes.io/managed-by: bloodraven, bloodraven.shipstream.io/site: iad}
        spec:
          nodeName: %s
          containers: [{name: mysql, image: 'mysql:9.7', resources: {limits: {cpu: 8, memory: 32Gi}}}]
          volumes: [{name: data, persistentVolumeClaim: {claimName: mysql-ledger-iad-data}}]
        """
            .formatted(tenant.node("iad")));
  }

  @Test
  void anImageChangeListsNoWholeKindAndReadsNoVolume() {
    Command.Result result = plan(tenant.manifest().with("spec.image", "mysql:9.7.2"));

    assertThat(result.out()).contains(tenant.namespace() + "/web").doesNotContain("SKIP", "WARN");
    assertThat(requests(result, "/nodes", "/pods"))
        .isNotEmpty()
        .allMatch(line -> line.contains("Selector="));
    assertThat(requests(result, "/persistentvolumes", "/csinodes")).isEmpty();
  }

  @Test
  void aSiteThatOutgrowsItsNodeHasItsZoneAndItsVolumeRead() {
    Command.Result result =
        plan(tenant.manifest().with("spec.sites.0.resources", "{limits: {cpu: 99, memory: 32Gi}}"));

    assertThat(result.out()).contains("WARN no usable node has room for site iad");
    assertThat(requests(result, "/limitranges")).hasSize(1);
    // Once for its volume, and once to see whether it is being deleted.
    assertThat(requests(result, "/persistentvolumeclaims/mysql-ledger-iad-data")).hasSize(2);
    assertThat(requests(result, "zone in (" + tenant.node("iad"))).hasSize(2);
    assertThat(requests(result, "zone in (" + tenant.node("pdx"))).hasSize(1);
  }

  @Test
  void aSelectorThatNoServerWouldTakeMatchesNoNode() {
    Command.Result result =
        plan(tenant.manifest().with("spec.sites.0.taintNodeSelector", "{site: 'a) b'}"));

    assertThat(result.out()).contains("matches no node").doesNotContain("SKIP");
  }

  private Command.Result plan(Sample proposal) {
    return command.run(command.save("proposal.json", proposal), "--live", "-v=6");
  }

  private static List<String> requests(Command.Result result, String... parts) {
    return result
        .err()
        .lines()
        .map(line -> URLDecoder.decode(line, UTF_8))
        .filter(line -> Stream.of(parts).anyMatch(line::contains))
        .toList();
  }
}
